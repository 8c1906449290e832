//! Answers, refusals, tables and help as embeds.

use oddjutant::Request;

use crate::fake::Discord;
use crate::{ACTIVATE, BATTLE, DUEL, SURVIVAL};

fn choices(discord: &Discord, command: &str) -> Vec<String> {
    let state = discord.state();
    let command = state.commands.iter().find(|registered| registered["name"] == command).unwrap();
    let choices = command["options"][0]["choices"].as_array().unwrap();
    choices.iter().map(|choice| choice["value"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn all_four_questions_are_answered_in_a_server_and_in_a_direct_message() {
    let (discord, _bot) = Discord::with_bot();
    for player in [discord.player(1), discord.player(1).in_direct_message()] {
        for (question, headline) in [
            (DUEL, "Good wins 62.6%"),
            (ACTIVATE, "4.7"),
            (BATTLE, "Attacker takes it 82.0%"),
            (SURVIVAL, "15.8"),
        ] {
            let answer = player.ask(question);
            assert!(answer.title().contains(headline), "{}", answer.text());
            assert!(!answer.is_private && answer.has_chart() && !answer.footer().is_empty());
            assert!(answer.data["attachments"][0]["description"].as_str().unwrap().len() > 20);
            assert_eq!(answer.files.len(), 1);
        }
    }
}

#[test]
fn private_shows_an_answer_only_to_the_asker() {
    let (discord, _bot) = Discord::with_bot();
    assert!(discord.player(1).ask(&format!("{DUEL} private:true")).is_private);
    assert!(!discord.player(1).ask(&format!("{DUEL} private:false")).is_private);
}

#[test]
fn a_refusal_is_private_and_quotes_the_fault() {
    let (discord, _bot) = Discord::with_bot();
    let too_long = format!("/activate rolls:{}", "7+ ".repeat(2000));
    for (question, phrases) in [
        ("/battle attacker:3 tnaks defender:2 inf", &["`tnaks`", "`tank`"][..]),
        ("/battle attacker:501 inf defender:2 inf", &["500"]),
        ("/battle attacker:1 inf defender:2 inf rounds:101", &["rounds", "100"]),
        (&too_long, &["500"]),
    ] {
        let refusal = discord.player(1).ask(question);
        refusal.assert_says(phrases);
        assert!(refusal.is_private && !refusal.was_deferred);
    }
}

#[test]
fn every_battle_option_reaches_the_details() {
    let (discord, _bot) = Discord::with_bot();
    let land = "/battle attacker:6 inf 2 tank 2 ftr defender:7 inf 1 art edition:1942 attacker_losses:tank \
                defender_losses:art keep_land:1 rounds:3 retreat_at:2 low_luck:true";
    let sea = "/battle attacker:2 sub 2 ftr defender:1 dd 1 cru submerge:attacker";
    let player = discord.player(1);
    let details = [land, sea]
        .map(|question| player.press(&player.ask(question), "Details").text().to_lowercase())
        .join(" ");
    for phrase in [
        "1942",
        "attacker takes casualties in this order: tanks",
        "defender takes casualties in this order: artillery",
        "land unit",
        "3 rounds",
        "2 units",
        "low luck",
        "submerge",
    ] {
        assert!(details.contains(phrase), "{phrase} is not in {details}");
    }
}

#[test]
fn typed_text_stays_text() {
    let (discord, _bot) = Discord::with_bot();
    let request =
        Request::new("duel").with("good", "@everyone **x** `y` <@1>: F4").with("evil", "F3");
    let text = discord.shown(&discord.player(1).begin_request(&request)).text();
    let outside_code: String = text.split('`').step_by(2).collect();
    assert!(outside_code.contains("everyone"), "{text}");
    for markup in ["@everyone", "**x**", "<@1>"] {
        assert!(!outside_code.contains(markup), "{text}");
    }
}

#[test]
fn every_table_fits_a_phone_or_is_a_picture() {
    let (discord, _bot) = Discord::with_bot();
    let names = choices(&discord, "table");
    assert_eq!(names.len(), 9);
    for name in names {
        let table = discord.player(1).ask(&format!("/table name:{name}"));
        let text = table.text();
        let blocks: Vec<_> = text.split("```").skip(1).step_by(2).collect();
        assert!(table.has_chart() || !blocks.is_empty(), "{text}");
        assert!(
            blocks.iter().flat_map(|block| block.lines()).all(|line| line.chars().count() <= 32),
            "{text}"
        );
    }
}

#[test]
fn every_help_topic_fits_and_every_example_is_answered() {
    let (discord, _bot) = Discord::with_bot();
    let topics = choices(&discord, "help").into_iter().map(|topic| format!("/help topic:{topic}"));
    let mut examples = 0;
    for page in topics.chain(["/help".to_owned()]) {
        let help = discord.player(1).ask(&page);
        assert!(help.files.is_empty(), "{page} does not fit in an embed");
        for line in help.text().lines().filter(|line| {
            line.starts_with("`/") && line.matches('`').count() == 2 && line.ends_with('`')
        }) {
            let answer = discord.player(1).ask(line.trim_matches('`'));
            assert!(!answer.is_private, "{line}: {}", answer.text());
            examples += 1;
        }
    }
    assert!(examples >= 20, "{examples}");
}

#[test]
fn rank_gives_the_same_order_as_the_terminal() {
    let (discord, bot) = Discord::with_bot();
    let mut terminal = std::process::Command::new(env!("CARGO_BIN_EXE_oddjutant"));
    let printed = terminal
        .args(["rank", "--kind", "unique hero"])
        .env("ODDJUTANT_DB", bot.database())
        .output()
        .unwrap()
        .stdout;
    let ranks = |text: &str| -> Vec<String> {
        let rows = text
            .lines()
            .map(str::trim)
            .filter(|line| line.starts_with(|first: char| first.is_ascii_digit()));
        rows.map(str::to_owned).collect()
    };
    let shown = discord.player(1).ask("/rank kind:unique hero").text();
    let printed = ranks(&String::from_utf8(printed).unwrap());
    assert!(
        printed.len() >= 14 && ranks(&shown).ends_with(&printed[printed.len() - 14..]),
        "{shown}"
    );
}

/// The fake checks every reply against Discord's limits.
#[test]
fn any_text_gets_an_embed_that_fits() {
    let (discord, _bot) = Discord::with_bot();
    let games: [(&str, [&str; 2], &[&str]); 4] = [
        (
            "duel",
            ["good", "evil"],
            &[
                "+ F4 S3 D5",
                "+ *_~|[😀]_* the long: F5 S4 D7 W3 C4 lance",
                "+ F3 spear",
                "+ 2x F3 2h",
            ],
        ),
        (
            "battle",
            ["attacker", "defender"],
            &["2 inf", "1 art", "1 mech", "1 tank", "1 ftr", "0 tac", "1 bmb"],
        ),
        (
            "survival",
            ["attack", "figure"],
            &["+ 3", "+ 2x4 ranged", "+ q9", "+ minions", "+ 2 special height"],
        ),
        ("activate", ["rolls", "dice"], &["7+", "8- reroll", "2x9+ units 2", "6+ -1"]),
    ];
    let mut random = fastrand::Rng::with_seed(1940);
    let mut answered = 0;
    for _ in 0..200 {
        let (command, options, pieces) = games[random.usize(..games.len())];
        let [first, second] = [(); 2].map(|()| {
            let count = 1 << random.usize(..6);
            let mut words: Vec<_> =
                (0..count).map(|_| pieces[random.usize(..pieces.len())].to_owned()).collect();
            if random.usize(..8) == 0 {
                words.push(
                    (0..random.usize(1..900))
                        .map(|_| {
                            random.choice("*`@<>\n\\😀é a1".chars().collect::<Vec<_>>()).unwrap()
                        })
                        .collect(),
                );
            }
            words.join(" ").trim_start_matches('+').to_owned()
        });
        let second = match command {
            "survival" => "Charos".to_owned(),
            "activate" => "2d6".to_owned(),
            _ => second,
        };
        let shown = discord.shown(&discord.player(1).begin_request(
            &Request::new(command).with(options[0], first).with(options[1], second),
        ));
        assert!(!shown.title().starts_with("Sorry"));
        answered += usize::from(!shown.is_private);
    }
    assert!(answered > 100, "{answered}");
}
