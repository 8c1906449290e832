# The final image must have a C library at least as new as the builder's.
ARG BUILDER=rust:1.95-slim-trixie
ARG RUNTIME=gcr.io/distroless/cc-debian13

FROM ${BUILDER} AS build
WORKDIR /build

# Build the dependencies against empty sources, so that this layer stays cached until they change.
COPY Cargo.toml Cargo.lock ./
RUN mkdir -p src benches/speed \
    && touch src/lib.rs benches/good_play.rs benches/load.rs benches/speed/main.rs \
    && cargo build --release --locked --lib

COPY data data
COPY help help
COPY src src
# Copied files keep their times, which can be older than the empty build's.
RUN touch src/lib.rs \
    && cargo build --release --locked --bin oddjutant \
    && mkdir /empty

FROM ${RUNTIME}
COPY --from=build /build/target/release/oddjutant /usr/local/bin/oddjutant
COPY --from=build --chown=65532:65532 /empty /data
COPY LICENSE-* /usr/share/doc/oddjutant/

USER 65532:65532
WORKDIR /data
VOLUME /data
ENV ODDJUTANT_DB=/data/oddjutant.db \
    ODDJUTANT_HTTP=0.0.0.0:8080

HEALTHCHECK --interval=30s --timeout=5s --start-period=60s CMD ["/usr/local/bin/oddjutant", "health"]
ENTRYPOINT ["/usr/local/bin/oddjutant"]
CMD ["serve"]
