//! Discord's limits on what a bot may send.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::http::Body;

type Verdict<T = ()> = Result<T, String>;

pub(super) fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

fn length(what: &str, text: &Value, allowed: RangeInclusive<usize>) -> Verdict<usize> {
    let length = text.as_str().map_or(0, |text| text.trim().encode_utf16().count());
    ensure(allowed.contains(&length), || format!("{what} is {length} long: {text}"))
        .map(|()| length)
}

fn listed<'a>(what: &str, list: &'a Value, allowed: RangeInclusive<usize>) -> Verdict<&'a [Value]> {
    let items = items(list);
    ensure(allowed.contains(&items.len()), || format!("{} {what}", items.len())).map(|()| items)
}

fn distinct<'a>(what: &str, values: impl IntoIterator<Item = &'a Value>) -> Verdict {
    let mut seen = HashSet::new();
    values.into_iter().try_for_each(|value| {
        ensure(seen.insert(value.to_string()), || format!("{what} {value} is repeated"))
    })
}

pub(super) fn commands(commands: &Value) -> Verdict {
    distinct("command", items(commands).iter().map(|command| &command["name"]))?;
    listed("commands", commands, 1..=100)?.iter().try_for_each(|command| {
        let characters = command_or_option(command)?;
        ensure(characters <= 8000, || format!("{} has {characters} characters", command["name"]))
    })
}

fn command_or_option(part: &Value) -> Verdict<usize> {
    const MESSAGE_COMMAND: u8 = 3;
    if part["type"] == MESSAGE_COMMAND && part["required"].is_null() {
        length("a message command's description", &part["description"], 0..=0)?;
        return length("a name", &part["name"], 1..=32);
    }
    let name = part["name"].as_str().unwrap_or_default();
    let is_legal = |character: char| {
        character.is_ascii_lowercase() || character.is_ascii_digit() || "-_".contains(character)
    };
    ensure(name.chars().all(is_legal), || format!("{name:?} is not a legal name"))?;
    let mut characters = length("a name", &part["name"], 1..=32)?
        + length("a description", &part["description"], 1..=100)?;
    let choices = listed("choices", &part["choices"], 0..=25)?;
    ensure(choices.is_empty() || part["autocomplete"] != true, || {
        format!("{name} has choices and autocomplete")
    })?;
    for choice in choices {
        characters += length("a choice", &choice["name"], 1..=100)?
            + length("a choice", &choice["value"], 1..=100)?;
    }
    let options = listed("options", &part["options"], 0..=25)?;
    ensure(options.is_sorted_by_key(|option| option["required"] != true), || {
        format!("{name} has a required option late")
    })?;
    distinct("option", options.iter().map(|option| &option["name"]))?;
    options
        .iter()
        .try_fold(characters, |characters, option| Ok(characters + command_or_option(option)?))
}

pub(super) fn message(body: &Body) -> Verdict {
    let message = &body.json;
    let mentions = &message["allowed_mentions"];
    let can_ping = !mentions.is_object()
        || ["parse", "users", "roles"].iter().any(|kind| !items(&mentions[kind]).is_empty());
    ensure(!can_ping, || "the message can ping".to_owned())?;
    let content = length("the content", &message["content"], 0..=2000)?;
    let embeds = listed("embeds", &message["embeds"], usize::from(content == 0)..=10)?;
    let characters = embeds.iter().map(|one| embed(one, body)).sum::<Verdict<usize>>()?;
    ensure(characters <= 6000, || format!("the embeds hold {characters} characters"))?;
    buttons(&message["components"])?;

    let attachments =
        listed("attachments", &message["attachments"], body.files.len()..=body.files.len())?;
    attachments.iter().zip(&body.files).try_for_each(|(attachment, file)| {
        length("alt text", &attachment["description"], 0..=1024)?;
        ensure(file.part == format!("files[{}]", attachment["id"]), || {
            format!("{} is not listed", file.part)
        })?;
        ensure(file.bytes.len() <= 10 << 20, || format!("{} is too large", file.name))
    })
}

fn embed(embed: &Value, body: &Body) -> Verdict<usize> {
    if let Some(url) = embed["image"]["url"].as_str() {
        let is_attached =
            body.files.iter().any(|file| url == format!("attachment://{}", file.name));
        ensure(is_attached, || format!("{url} is not attached"))?;
    }
    let mut characters = length("a title", &embed["title"], 0..=256)?
        + length("a description", &embed["description"], 0..=4096)?
        + length("a footer", &embed["footer"]["text"], 0..=2048)?;
    for field in listed("fields", &embed["fields"], 0..=25)? {
        characters += length("a field's name", &field["name"], 1..=256)?
            + length("a field", &field["value"], 1..=1024)?;
    }
    Ok(characters)
}

fn buttons(rows: &Value) -> Verdict {
    let mut all = Vec::new();
    for row in listed("rows", rows, 0..=5)? {
        all.extend(listed("buttons in a row", &row["components"], 1..=5)?);
    }
    distinct("custom_id", all.iter().map(|button| &button["custom_id"]))?;
    all.iter().try_for_each(|button| {
        const MENU: u8 = 3;
        if button["type"] == MENU {
            let options = listed("options in a menu", &button["options"], 1..=25)?;
            options
                .iter()
                .try_for_each(|option| length("a label", &option["label"], 1..=100).map(drop))?;
        } else {
            length("a label", &button["label"], 1..=80)?;
        }
        length("a custom_id", &button["custom_id"], 1..=100).map(drop)
    })
}

pub(super) fn form(form: &Value) -> Verdict {
    length("a form's title", &form["title"], 1..=45)?;
    length("a custom_id", &form["custom_id"], 1..=100)?;
    listed("inputs", &form["components"], 1..=5)?.iter().try_for_each(|row| {
        let input = &listed("inputs in a row", &row["components"], 1..=1)?[0];
        length("a label", &input["label"], 1..=45)?;
        length("a placeholder", &input["placeholder"], 0..=100)?;
        length("an input's value", &input["value"], 0..=4000).map(drop)
    })
}

pub(super) fn choices(data: &Value) -> Verdict {
    listed("choices", &data["choices"], 0..=25)?.iter().try_for_each(|choice| {
        length("a choice's name", &choice["name"], 1..=100)?;
        length("a choice's value", &choice["value"], 1..=100).map(drop)
    })
}
