//! The part of a text that shows why it was found.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

const SHOWN_BYTES: usize = 260;
const LEAD_BYTES: usize = 70;

/// Past this, a text shows its opening rather than keep the whole page waiting.
const SEARCHED_BYTES: usize = 200_000;

/// Pieces of text, each with whether it is a match. They are text, never markup.
pub type Snippet = Vec<(String, bool)>;

/// The earliest passage with the most different terms. `term_of` gives the term sought that a word is.
pub fn snippet(text: &str, mut term_of: impl FnMut(&str) -> Option<u32>) -> Snippet {
    let searched = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
    let words = searched.unicode_word_indices();
    let matches: Vec<(Range<usize>, u32)> =
        words.filter_map(|(start, word)| Some((start..start + word.len(), term_of(word)?))).collect();
    let variety = |&first: &usize| {
        let near = matches[first..]
            .iter()
            .take_while(|(span, _)| span.end <= matches[first].0.start + SHOWN_BYTES - LEAD_BYTES);
        near.map(|(_, term)| term).collect::<foldhash::HashSet<_>>().len()
    };
    let focus = (0..matches.len()).rev().max_by_key(variety).map_or(0, |first| matches[first].0.start);

    let start = match text.floor_char_boundary(focus.saturating_sub(LEAD_BYTES)) {
        0 => 0,
        rough => text[rough..focus].find(' ').map_or(rough, |space| rough + space + 1),
    };
    let end = match text.floor_char_boundary(start + SHOWN_BYTES) {
        rough if rough == text.len() => rough,
        rough => text[focus..rough].rfind(' ').map_or(rough, |space| focus + space),
    };
    let (mut pieces, mut done) = (Snippet::new(), start);
    pieces.extend((start > 0).then(|| ("… ".into(), false)));
    for (span, _) in matches.into_iter().filter(|(span, _)| start <= span.start && span.end <= end) {
        pieces.extend([(text[done..span.start].into(), false), (text[span.clone()].into(), true)]);
        done = span.end;
    }
    pieces.push((text[done..end].into(), false));
    pieces.extend((end < text.len()).then(|| (" …".into(), false)));
    pieces
}
