fn main() -> std::process::ExitCode {
    oddjutant::run()
}
