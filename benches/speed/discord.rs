//! What the bot does between an interaction's text and its reply.

use oddjutant::{Budget, Request, internals};

fn question(name: &str) -> Request {
    let command = match name {
        "duel" => "/duel good:F7 A4 on 5+ evil:F4 A6 on 3+",
        "activate" => "/activate rolls:6+ 7+ 8+",
        "battle" => {
            "/battle attacker:10 inf, 10 mech, 5 art, 15 tanks, 10 bombers defender:35 inf 20 art"
        }
        "survival" => "/survival figure:Major Q9 attack:4x3",
        "how many against 100" => "/battle attacker:? inf defender:100 inf",
        _ => {
            "/battle attacker:? inf 20 art 20 tank 10 ftr 5 bmb defender:70 inf 10 art 10 tank 10 ftr"
        }
    };
    command.parse().unwrap()
}

#[divan::bench(args = ["duel", "activate", "battle", "survival", "how many against 100", "how many against 100, mixed"])]
fn text_to_embed_and_png(bencher: divan::Bencher, name: &str) {
    let request = question(name);
    bencher.bench(|| internals::messages(&request, false, &Budget::default()).unwrap());
}

#[divan::bench(args = ["duel F6 A3 M2 heroic st", "activate 7+ 8+ re", "battle 10 inf, 5 art, 2 t", "survival death"])]
fn autocomplete(line: &str) -> Vec<String> {
    let (game, typed) = line.split_once(' ').unwrap();
    internals::suggestions(game, typed).unwrap()
}
