//! Saved lines and server defaults, from Discord.

use oddjutant::Request;

use crate::fake::{Bot, Discord, Shown};
use crate::{ACTIVATE, BATTLE};

const SAVE_MOSCOW: &str = "/saved add game:battle name:Moscow line:35 inf 20 art";
const ATTACK_MOSCOW: &str =
    "/battle attacker:10 inf, 10 mech, 5 art, 15 tanks, 10 bombers defender:Moscow";

fn is_answer(shown: &Shown) -> bool {
    shown.labels().contains(&"Details")
}

#[test]
fn lines_are_saved_used_listed_exported_cleared_and_imported_across_a_kill() {
    let (discord, bot) = Discord::with_bot();
    let player = discord.player(1);
    assert!(player.ask(SAVE_MOSCOW).is_private);
    let bot = discord.serve(bot);

    player
        .in_direct_message()
        .ask(ATTACK_MOSCOW)
        .assert_says(&["82.0%", "Saved: Moscow (the asker's)"]);
    assert!(
        player
            .autocomplete(&Request::new("battle").with("defender", "2 ftr + mos"))
            .choices()
            .contains(&"2 ftr + Moscow")
    );
    player.ask("/saved list").assert_says(&["Moscow"]);
    let exported = player.ask("/saved export").files.remove(0).bytes;

    let question = player.ask("/saved clear");
    player.press(&question, "Cancel").assert_says(&["Nothing was changed"]);
    discord.player(2).press(&question, "Confirm").assert_says(&["Only the player who asked"]);
    assert!(is_answer(&player.ask(ATTACK_MOSCOW)));
    let cleared = player.press(&question, "Confirm");
    assert!(cleared.is_in_place && cleared.buttons().is_empty());
    assert!(!is_answer(&player.ask(ATTACK_MOSCOW)));

    player.import(&exported, "me");
    let _bot = discord.serve(bot);
    assert_eq!(player.ask("/saved export").files[0].bytes, exported);
}

#[test]
fn no_one_reaches_another_users_or_another_servers_lines() {
    let (discord, _bot) = Discord::with_bot();
    let (manager, member) = (discord.player(1).managing(), discord.player(2));
    manager.ask(SAVE_MOSCOW);
    assert!(!is_answer(&member.ask(ATTACK_MOSCOW)));
    assert!(!member.ask("/saved list").text().contains("35 inf"));
    assert_eq!(
        member.autocomplete(&Request::new("battle").with("defender", "mos")).choices(),
        ["mos"]
    );

    manager.ask("/saved add game:battle name:Moscow line:1 inf scope:server");
    member.ask(ATTACK_MOSCOW).assert_says(&["Moscow (the server's)", "defender:1 inf"]);
    manager.ask(ATTACK_MOSCOW).assert_says(&["82.0%"]);
    for outsider in [member.in_server(2).managing(), member.in_direct_message()] {
        assert!(!is_answer(&outsider.ask(ATTACK_MOSCOW)));
        assert!(!outsider.ask("/saved list scope:server").text().contains("1 inf"));
    }

    let confirmation = manager.ask("/saved clear scope:server");
    for refusal in [
        member.ask(&format!("{SAVE_MOSCOW} scope:server")),
        member.ask("/saved remove game:battle name:Moscow scope:server"),
        member.ask("/saved clear scope:server"),
        member.ask("/defaults battle_edition:1942"),
        member.import(b"game,name,line\nbattle,Moscow,2 inf\n", "server"),
        // The manager has lost the permission since asking.
        discord.player(1).press(&confirmation, "Confirm"),
    ] {
        refusal.assert_says(&["Manage Server"]);
    }
    member.ask(ATTACK_MOSCOW).assert_says(&["Moscow (the server's)", "defender:1 inf"]);
}

#[test]
fn an_old_answers_buttons_outlive_its_saved_lines_and_defaults() {
    let (discord, _bot) = Discord::with_bot();
    let player = discord.player(1).managing();
    player.ask("/saved add game:battle name:Cairo line:4 inf 1 tank");
    player.ask("/saved add game:duel name:Strider line:F6 S4 D5 A3 W3 M3");
    player.ask("/defaults battle_edition:classic");
    let questions = [
        "/battle attacker:6 inf 2 tank defender:Cairo",
        "/battle attacker:? inf defender:cairo",
        "/duel good:Strider M? evil:F7 A3",
    ];
    let answers = questions.map(|question| player.ask(&format!("{question} private:true")));
    assert!(
        answers[0].footer().contains("Classic") && answers[0].footer().contains("server's default")
    );
    assert!(!player.ask(&format!("{BATTLE} edition:global")).footer().contains("server's default"));

    player.ask("/saved add game:battle name:Cairo line:9 inf");
    player.ask("/saved remove game:duel name:Strider");
    player.ask("/defaults battle_edition:1942");
    for answer in &answers {
        assert!(is_answer(answer), "{}", answer.text());
        assert_eq!(player.press(answer, "Share").title(), answer.title());
        assert_eq!(player.edit(answer, &[]).title(), answer.title());
    }
}

#[test]
fn a_file_is_fetched_only_if_it_is_small_and_from_discord() {
    let (discord, _bot) = Discord::with_bot();
    let elsewhere = Discord::start();
    let player = discord.player(1);
    player.import(&vec![b'a'; 1_100_000], "me").assert_says(&["1 MB"]);
    player
        .import_from(&format!("{}/attachments/1", elsewhere.base), 10, "me")
        .assert_says(&["not fetched"]);
    assert!(
        [&discord, &elsewhere].iter().all(|host| host
            .state()
            .calls
            .iter()
            .all(|call| !call.contains("attachments")))
    );

    // The size that came with it was wrong.
    player
        .import_from(&format!("{}/attachments/5000", discord.base), 10, "me")
        .assert_says(&["1 MB"]);
}

#[test]
fn a_long_list_is_attached() {
    let (discord, _bot) = Discord::with_bot();
    let rows: String = (1..=300)
        .map(|row| format!("survival,Guard number {row},D{} L3 points 50 unique hero\n", row % 9))
        .collect();
    let player = discord.player(1);
    player.import(format!("game,name,line\n{rows}").as_bytes(), "me").assert_says(&["300"]);
    for list in [player.ask("/saved list"), player.ask("/rank")] {
        assert_eq!(list.files.last().unwrap().name, "answer.txt");
        list.assert_says(&["Guard number 1", "Guard number 300"]);
    }
}

/// Four questions that could depend on the store are refused, and three that could not are answered.
#[track_caller]
fn assert_unread(discord: &Discord, bot: &mut Bot, cause: &str) {
    let (member, alone) = (discord.player(1), discord.player(1).in_direct_message());
    let refusals = [
        member.ask(ACTIVATE),
        alone.ask(ATTACK_MOSCOW),
        alone.ask("/survival figure:Krug"),
        alone.ask("/odds question:3 inf vs Moscow"),
    ];
    for refusal in refusals {
        refusal.assert_says(&["The store is unavailable", cause]);
        assert!(refusal.is_private && !refusal.text().contains("store.db"));
    }
    alone.ask(ACTIVATE).assert_says(&["4.7"]);
    assert!(is_answer(&member.ask("/survival figure:D4 L3")));
    assert!(is_answer(&member.ask("/battle attacker:3 inf defender:2 inf edition:1942")));

    assert_eq!(bot.log().matches("the store failed").count(), 4);
    for command in ["activate", "battle", "survival", "odds"] {
        let counter = format!("{{command=\"{command}\",outcome=\"store_failed\"}} 1");
        bot.wait_until(&counter, |bot| bot.get("/metrics").contains(&counter));
    }
}

#[test]
fn a_locked_store_loses_nothing_and_changes_no_answer() {
    let discord = Discord::start();
    let mut bot = discord.serve(discord.bot().monitored());
    let player = discord.player(1);
    player.ask(SAVE_MOSCOW);
    let answer = player.ask(ATTACK_MOSCOW);
    let lock = rusqlite::Connection::open(bot.database()).unwrap();
    lock.execute_batch("BEGIN EXCLUSIVE").unwrap();
    assert_unread(&discord, &mut bot, "locked");
    player.ask("/saved add game:battle name:Moscow line:1 inf").assert_says(&["locked"]);

    let crowd: Vec<_> = (0..40).map(|user| discord.player(2 + user).begin(ACTIVATE)).collect();
    let crowd: Vec<_> = crowd.iter().map(|sent| discord.shown(sent)).collect();
    crowd.iter().for_each(|refusal| refusal.assert_says(&["unavailable", "locked"]));
    assert!(crowd.iter().any(|refusal| refusal.text().contains("too slow")));
    drop(lock);
    assert_eq!(player.ask(ATTACK_MOSCOW).title(), answer.title());
}

#[test]
fn a_truncated_store_is_left_alone_and_changes_no_answer() {
    let discord = Discord::start();
    let mut bot = discord.serve(discord.bot().monitored());
    discord.player(1).ask(SAVE_MOSCOW);
    let cut_short = &std::fs::read(bot.database()).unwrap()[..4200];
    std::fs::write(bot.database(), cut_short).unwrap();
    assert_unread(&discord, &mut bot, "damaged");
    discord.player(1).ask(SAVE_MOSCOW).assert_says(&["Nothing was changed", "damaged"]);
    assert_eq!(std::fs::read(bot.database()).unwrap(), cut_short);
}

#[test]
fn a_full_or_read_only_store_says_so_and_loses_nothing() {
    let discord = Discord::start();
    let mut bot = discord.serve(discord.bot_on_a_full_disk().monitored());
    let player = discord.player(1);
    player.ask(SAVE_MOSCOW);
    let rows: String = (1..900)
        .map(|row| format!("battle,The long-named army of the north {row},9 inf\n"))
        .collect();
    player
        .import(format!("game,name,line\n{rows}").as_bytes(), "me")
        .assert_says(&["disk is full", "Nothing was changed"]);
    player.ask("/saved list").assert_says(&["1 line saved"]);

    // SQLite will only read a file with this write version, whoever runs it.
    let mut read_only = std::fs::read(bot.database()).unwrap();
    read_only[18] = 3;
    std::fs::write(bot.database(), &read_only).unwrap();
    player.ask("/saved add game:battle name:Moscow line:1 inf").assert_says(&["read-only"]);
    player.ask(ATTACK_MOSCOW).assert_says(&["82.0%"]);
    assert_eq!(std::fs::read(bot.database()).unwrap(), read_only);
    assert_eq!(bot.log().matches("the store failed").count(), 2);
    let counter = "{command=\"saved add\",outcome=\"store_failed\"} 1";
    bot.wait_until(counter, |bot| bot.get("/metrics").contains(counter));
}
