use std::sync::LazyLock;

use crate::notation::{Line, Name, Names, Parameter, Source, Vocabulary};

const FIGURE: Parameter = crate::notation::line("", Vec::new).named("figure");

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let names = ["Iron Golem", "Izumi Samurai", "Tagawa Samurai", "Unit D7"];
    Names::new(names.map(|name| Name::new(name, "D6 oops", Source::Mine)))
});

static WORDS: LazyLock<Vocabulary<char>> = LazyLock::new(|| {
    let entries: [(_, &[_]); 3] =
        [('D', &["defence", "d"]), ('L', &["life", "l"]), ('T', &["iron tough"])];
    Vocabulary::new(entries)
});

fn line(text: &str) -> Line<'static> {
    Line::new(&FIGURE, text, &NAMES)
}

fn stats(text: &str) -> Vec<(char, u32)> {
    let line = line(text);
    let mut cursor = line.cursor();
    std::iter::from_fn(|| cursor.stat(&WORDS, Some).map(|stat| (stat.meaning, stat.number.value)))
        .collect()
}

#[test]
fn a_stat_comes_before_or_after_its_number() {
    for text in ["D7 L4", "7D 4L", "7D4L", "Defence: 7 4 lives", "d7l4"] {
        assert_eq!(stats(text), [('D', 7), ('L', 4)], "{text}");
    }
    assert_eq!(stats("4 D4"), []);
}

#[test]
fn a_sign_is_a_modifier_only_when_it_touches_a_plain_number() {
    let modifier =
        |text| line(text).cursor().modifier().map(|found| (found.meaning, found.number.value));
    assert_eq!(modifier("−1"), Some((-1, 1)));
    assert_eq!(modifier("+2"), Some((1, 2)));
    assert_eq!(modifier("+ 2"), None);
    assert_eq!(modifier("+3x"), None);
}

#[test]
fn a_keyword_is_never_taken_for_part_of_a_name() {
    let name = |text| line(text).cursor().name(&WORDS).unwrap().map(|mention| mention.name);
    assert_eq!(name("iron tough"), None);
    assert_eq!(name("D7"), None);
    assert_eq!(name("iron").as_deref(), Some("Iron Golem"));
    assert_eq!(name("unit d7").as_deref(), Some("Unit D7"));
}

#[test]
fn an_ambiguous_part_names_both_readings() {
    let refusal = line("samurai").cursor().name(&WORDS).unwrap_err();
    assert_eq!(refusal.problem(), "`samurai` could be `Izumi Samurai` or `Tagawa Samurai`.");
}

#[test]
fn a_fault_inside_a_name_points_at_the_name() {
    let typed = line("golem L2");
    let inner = typed.cursor().name(&WORDS).unwrap().unwrap().line();
    let mut cursor = inner.cursor();
    cursor.stat(&WORDS, Some);
    let refusal = cursor.unknown(&WORDS, "a stat", "See help.");
    assert_eq!(refusal.to_string(), "figure: `oops` (in `golem`) is not a stat. See help.");
    assert_eq!(refusal.excerpt(10).unwrap().fault, "golem");
}

#[test]
fn a_spelled_out_name_needs_no_lookup() {
    let typed = line("golem L2");
    typed.cursor().name(&WORDS).unwrap();
    let text = typed.spelled_out(&typed.mentions());
    assert_eq!(text, "{Iron Golem = D6 oops} L2");
    let alone = Line::new(&FIGURE, &text, Names::none());
    let mention = alone.cursor().name(&WORDS).unwrap().unwrap();
    assert_eq!((mention.name.as_str(), mention.stands_for.as_str()), ("Iron Golem", "D6 oops"));
}

#[test]
fn a_slip_is_quoted_whole_with_its_fix() {
    let refusal = |text| line(text).cursor().unknown(&WORDS, "a stat", "See help.").to_string();
    assert_eq!(
        refusal("iron tuogh D4"),
        "figure: `iron tuogh` is not a stat. Did you mean `iron tough`?"
    );
    assert_eq!(refusal("defnce5"), "figure: `defnce5` is not a stat. Did you mean `defence`?");
    assert_eq!(refusal("tagwa"), "figure: `tagwa` is not a stat. Did you mean `Tagawa Samurai`?");
}
