use super::*;

/// The number and name of each row, or why the file is refused.
fn rows(text: &str) -> Result<Vec<(usize, String)>, String> {
    let roster = Roster::read(text.as_bytes()).map_err(|refusal| refusal.to_string())?;
    Ok(roster.rows.into_iter().map(|row| (row.place.number, row.name)).collect())
}

#[test]
fn rows_are_numbered_as_a_spreadsheet_shows_them() {
    let text = "Title\n\nname,life,defense,notes\nA,1,1,\"two\n\nlines\"\n\n,,,\nB,1,1\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let rows = rows(&text.replace('\n', line_end)).unwrap();
        assert_eq!(rows, [(4, "A".to_owned()), (7, "B".to_owned())], "{line_end:?}");
    }
}

#[test]
fn a_quote_counts_after_a_space_and_is_harmless_inside_a_name() {
    let rows = rows("life, name, defense\n1, \"Ash, Elder\", 2\n1,Jo \"Six\" Gun,2\n").unwrap();
    assert_eq!(rows, [(2, "Ash, Elder".to_owned()), (3, "Jo \"Six\" Gun".to_owned())]);
}

#[test]
fn a_stray_quote_never_swallows_rows_in_silence() {
    for rest in ["B,1,1\n", "B,1,1\n\"C, D\",1,1\n"] {
        let refusal = rows(&format!("name,life,defense\n\"A,1,1\n{rest}")).unwrap_err();
        assert!(refusal.starts_with("Row 2 opens a quote"), "{refusal}");
    }
}

#[test]
fn any_bytes_are_read_or_refused_with_a_reason() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut read = 0;
    for header in ["", "game,name,line\n", "Name;M;F;W;M;W;F;MWF;Rules\r"].repeat(200) {
        // The last few are no UTF-8.
        let bytes = b"\",;\t\n\r '=/+.014FMWduel\0\xff\xfe\xc3\xa9";
        let (bytes, length) = (&bytes[..random.usize(20..=bytes.len())], random.usize(..200));
        let body = Vec::from_iter((0..length).map(|_| bytes[random.usize(..bytes.len())]));
        match Roster::read(&[header.as_bytes(), &body].concat()) {
            Ok(roster) => {
                read += 1;
                assert!(roster.rows.is_sorted_by(|one, next| one.place.number < next.place.number));
            }
            Err(refusal) => assert!(refusal.problem().ends_with('.')),
        }
    }
    assert!((40..400).contains(&read), "{read} of 600 were read");
}
