use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::report::Table;

/// From nothing to far past any limit, and rich in what grows when it is escaped or counted.
fn text(repeats: usize) -> impl Strategy<Value = String> {
    ("[a*@`😀 ]{0,12}", prop_oneof![1..3_usize, 1..repeats])
        .prop_map(|(piece, times)| piece.repeat(times))
}

fn section() -> impl Strategy<Value = Section> {
    (text(40), vec(text(40), 0..12), any::<bool>()).prop_map(|(title, lines, is_table)| {
        if !is_table {
            return Section::lines(title, lines);
        }
        let mut table = Table::new(["header"]);
        lines.iter().cycle().take(lines.len() * 9).for_each(|line| table.push([line]));
        Section::table(title, table)
    })
}

prop_compose! {
    fn report()(
        headline in text(60),
        lines in vec(text(200), 0..8),
        sections in vec(section(), 0..40),
        footer in vec(text(60), 0..8),
        line in prop_oneof![1..50_usize, 1..2900_usize],
    ) -> Report {
        let question = Some(Request::new("duel").with("good", "*".repeat(line)));
        Report { lines, sections, footer, question, ..Report::new(headline) }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1940), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_report_fits_discords_limits_and_keeps_its_question(report in report(), can_attach: bool) {
        let layout = Layout::new(&report, Enclosures { has_picture: false, can_attach });
        let embed: Embed = serde_json::from_value(serde_json::json!(layout.into_embed())).unwrap();
        let mut parts = vec![
            (embed.title.clone().unwrap_or_default(), 256),
            (embed.description.clone().unwrap_or_default(), 4096),
            (embed.footer.clone().map(|footer| footer.text).unwrap_or_default(), 2048),
        ];
        for field in &embed.fields {
            prop_assert!(!field.name.trim().is_empty() && !field.value.trim().is_empty());
            parts.extend([(field.name.clone(), 256), (field.value.clone(), 1024)]);
        }
        prop_assert!(embed.fields.len() <= 25);
        prop_assert!(parts.iter().all(|(text, most)| length(text) <= *most));
        prop_assert!(parts.iter().map(|(text, _)| length(text)).sum::<usize>() <= 6000);
        prop_assert_eq!(question_in(&embed), report.question);
    }
}

#[test]
fn what_is_left_out_is_owned_up_to() {
    let long = Report {
        sections: vec![Section::lines("List", vec!["a line"; 1000])],
        ..Report::new("Title")
    };
    let layout = Layout::new(&long, Enclosures { has_picture: false, can_attach: true });
    assert!(!layout.is_whole);
    assert_eq!(layout.description, ["The rest is in the attached file."]);
}
