//! Which words of a mail are its sender's own? The rest were written on another day, so they must
//! neither be counted again nor have their "tomorrow" read from this mail's date.

use super::Item;
use super::document::Document;
use super::document_date::unambiguous;
use crate::error::Result;
use crate::text::fold;

// Each list is in lower case and without accents, in English, Spanish, Portuguese, French and German.
const WROTE: [&str; 6] = ["wrote", "writes", "escribio", "escreveu", "a ecrit", "schrieb"];
const ON: [&str; 6] = ["on ", "el ", "em ", "no dia ", "le ", "am "];
const ORIGINAL: [&str; 5] = [
    "original message",
    "mensaje original",
    "mensagem original",
    "message d'origine",
    "ursprungliche nachricht",
];
const FORWARDED: [&str; 7] = [
    "forwarded message",
    "forwarded by",
    "mensaje reenviado",
    "mensagem encaminhada",
    "mensagem reencaminhada",
    "message transfere",
    "weitergeleitete nachricht",
];
const FORWARD_PREFIXES: [&str; 6] = ["fw", "fwd", "rv", "enc", "tr", "wg"];
const FROM: [&str; 3] = ["from", "de", "von"];
const SENT: [&str; 10] =
    ["sent", "date", "enviado", "enviado el", "enviada em", "fecha", "data", "envoye", "gesendet", "datum"];
const TO: [&str; 4] = ["to", "para", "a", "an"];
const SUBJECT: [&str; 5] = ["subject", "asunto", "assunto", "objet", "betreff"];

/// Gives a mail whose `text` is its whole body its subject and its own words instead. A mail that it
/// forwards in its body follows as an attachment.
pub fn split(mut mail: Document) -> Result<Vec<Item>> {
    let body = std::mem::take(&mut mail.text);
    let lines: Vec<&str> = body.lines().collect();
    let (mut own, mut quoted, mut forwarded) = (Vec::new(), Vec::<&str>::new(), None);
    let (mut place, mut quoted_until) = (0, 0);
    while let Some(rest @ [line, ..]) = lines.get(place..) {
        let attribution = attribution_length(rest);
        let next = rest[attribution..].iter().take(4).find(|line| !line.trim().is_empty());
        let is_gap = line.trim().is_empty() && place > 0 && quoted_until == place;
        if is_gap || is_marked(line) || (attribution > 0 && next.is_some_and(|next| is_marked(next))) {
            quoted.extend(&rest[..attribution.max(1)]);
            place += attribution.max(1);
            quoted_until = place;
        } else if starts_earlier_mail(rest) || (attribution > 0 && is_dated(&rest[..attribution])) {
            let is_forward =
                is_rule_with(line, &FORWARDED) || header(&mail.title, &FORWARD_PREFIXES).is_some();
            forwarded = is_forward.then(|| as_message(rest)).flatten();
            quoted.extend(if forwarded.is_some() { &[] } else { rest });
            break;
        } else {
            own.push(*line);
            place += 1;
        }
    }
    mail.text = format!("{}\n{}", mail.title, own.join("\n").trim()).trim().into();
    mail.quoted = quoted.join("\n").trim().into();
    let mut items = mail.into_items()?;
    items.extend(forwarded.map(|bytes| Item::Attachment { name: "forwarded.eml".into(), bytes }));
    Ok(items)
}

fn is_marked(line: &str) -> bool {
    line.trim_start().starts_with('>')
}

fn folded(line: &str) -> String {
    fold(line[..line.floor_char_boundary(300)].trim())
}

/// The number of lines in "On 3 March 2001, Ann wrote:", which may be wrapped; or zero.
fn attribution_length(lines: &[&str]) -> usize {
    let ends =
        |line: &str| line.trim_end().ends_with(':') && WROTE.iter().any(|verb| folded(line).contains(verb));
    let opens = |line: &str| ON.iter().any(|on| folded(line).starts_with(on));
    match lines {
        [line, ..] if ends(line) => 1,
        [line, next, ..] if ends(next) && opens(line) && !opens(next) && is_dated(&[line]) => 2,
        _ => 0,
    }
}

/// "The minister wrote:" is the sender's own prose. A program adds a time or an address.
fn is_dated(lines: &[&str]) -> bool {
    let is_time =
        |around: &[u8]| around[0].is_ascii_digit() && around[1] == b':' && around[2].is_ascii_digit();
    lines.iter().any(|line| line.contains('@') || line.as_bytes().windows(3).any(is_time))
}

fn is_rule_with(line: &str, phrases: &[&str]) -> bool {
    let is_ruled = line.trim_start().starts_with("--") || (line.len() < 50 && line.trim_end().ends_with(':'));
    is_ruled && phrases.iter().any(|phrase| folded(line).contains(phrase))
}

/// The value of a line such as "Sent: Monday", if its name is one of these.
fn header<'a>(line: &'a str, names: &[&str]) -> Option<&'a str> {
    let (name, value) = line.split_once(':').filter(|(name, _)| name.len() < 20)?;
    names
        .contains(&fold(name.trim_matches([' ', '\t', '\u{a0}', '*'])).as_str())
        .then(|| value.trim_matches([' ', '*']))
}

fn starts_earlier_mail(lines: &[&str]) -> bool {
    let has_headers = |lines: &[&str]| {
        let has = |names| lines.iter().take(8).any(|line| header(line, names).is_some());
        lines.first().is_some_and(|line| header(line, &FROM).is_some())
            && has(&SENT)
            && (has(&SUBJECT) || is_dated(&lines[..1]))
    };
    let is_underlined = lines[0].starts_with("________") && has_headers(&lines[1..]);
    is_underlined
        || has_headers(lines)
        || is_rule_with(lines[0], &ORIGINAL)
        || is_rule_with(lines[0], &FORWARDED)
}

/// A forwarded mail written as a mail again, if its headers can be found.
fn as_message(lines: &[&str]) -> Option<Vec<u8>> {
    let start = lines.iter().take(4).position(|line| header(line, &FROM).is_some())?;
    let length = lines[start..].iter().take(12).take_while(|line| line.contains(':')).count();
    let (headers, body) = lines[start..].split_at(length);
    let value = |names| headers.iter().find_map(|line| header(line, names)).unwrap_or_default();
    let date = unambiguous(value(&SENT)).map(|date| date.iso()).unwrap_or_default();
    let (from, to, subject) = (value(&FROM), value(&TO), value(&SUBJECT));
    Some(format!("From: {from}\nTo: {to}\nDate: {date}\nSubject: {subject}\n\n{}", body.join("\n")).into())
}
