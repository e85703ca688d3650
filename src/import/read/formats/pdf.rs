//! PDF. A page holds only glyphs and their positions, so words and lines are told by the gaps.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, interpret_page,
};
use unicode_normalization::UnicodeNormalization;

use super::{Format, Reader};
use crate::error::{Error, Result};
use crate::import::PAGE_BREAK;
use crate::import::read::document::{Document, require_short};
use crate::import::read::opening::Opening;
use crate::import::read::{Item, damaged};
use crate::time::{Date, Unit};

pub const FORMAT: Format = Format { name: "PDF", recognises, reader: Reader::Heavy(read) };

const UNITS_PER_EM: f64 = 1000.0;

// Gaps in ems. Kerning stays below the first, and a superscript below the second.
const WORD_GAP: f64 = 0.15;
const LINE_GAP: f64 = 0.6;

/// Readers accept a header anywhere in the first kilobyte, but a text may also speak of one.
fn recognises(opening: &Opening) -> bool {
    let header = memchr::memmem::find(&opening.bytes[..opening.bytes.len().min(1024)], b"%PDF-");
    header.is_some_and(|start| start == 0 || opening.is_named(&["pdf"]))
}

fn read(file: &[u8]) -> Result<Vec<Item>> {
    let pdf = Pdf::new(file.to_vec()).map_err(|error| match error {
        LoadPdfError::Decryption(_) => Error::Locked,
        LoadPdfError::Invalid => damaged("it is not a valid PDF"),
    })?;
    let (cache, mut text, mut scanned) = (InterpreterCache::new(), String::new(), Vec::new());
    let (mut known, mut unknown) = (0, 0);
    for (page, number) in pdf.pages().iter().zip(1..) {
        let anywhere = Rect::new(-1e6, -1e6, 1e6, 1e6);
        let mut context =
            Context::new(Affine::IDENTITY, anywhere, &cache, pdf.xref(), InterpreterSettings::default());
        let mut words = PageText::default();
        interpret_page(page, &mut context, &mut words);
        if words.text.trim().is_empty() && (words.has_picture || words.unknown > 0) {
            scanned.push(number.to_string());
        }
        (known, unknown) = (known + words.text.len(), unknown + words.unknown);
        text.extend([if number > 1 { PAGE_BREAK } else { "" }, words.text.trim()]);
        require_short(&text)?;
    }
    if text.trim().is_empty() {
        return Err(Error::NoTextLayer);
    }
    let created = pdf
        .metadata()
        .creation_date
        .and_then(|date| Date::containing(Unit::Day, date.year.into(), date.month.into(), date.day.into()));
    let mut items = Document { text, created, ..Document::default() }.into_items()?;
    if !scanned.is_empty() {
        items.push(Item::Remark(format!(
            "these pages have no text, and may be scans: {}.",
            scanned.join(", ")
        )));
    }
    if unknown * 10 > known {
        items.push(Item::Remark("its fonts do not name many of their letters, so words are missing.".into()));
    }
    Ok(items)
}

#[derive(Default)]
struct PageText {
    text: String,
    /// Where the last glyph ended.
    pen: Option<Point>,
    /// Text that is both filled and outlined is drawn twice.
    last_run: Option<(Affine, usize)>,
    unknown: usize,
    has_picture: bool,
}

impl PageText {
    fn add(&mut self, glyph: &Glyph, placed: Affine) {
        let advance = match glyph {
            Glyph::Outline(glyph) => glyph.advance_width(),
            Glyph::Type3(glyph) => glyph.advance_width(),
        };
        let start = placed * Point::ZERO;
        let em = placed * Point::new(UNITS_PER_EM, 0.0) - start;
        if let Some(pen) = self.pen.replace(placed * Point::new(advance.unwrap_or(500.0).into(), 0.0)) {
            let gap = start - pen;
            self.part(Vec2::new(gap.dot(em), em.cross(gap)) / em.hypot2());
        }
        match glyph.as_unicode() {
            Some(BfString::Char(letter)) => self.write(letter),
            Some(BfString::String(letters)) => letters.chars().for_each(|letter| self.write(letter)),
            None => self.unknown += 1,
        }
    }

    /// `gap` is in ems, along the line and across it.
    fn part(&mut self, gap: Vec2) {
        if gap.y.abs() > LINE_GAP {
            self.text.truncate(self.text.trim_end().len());
            self.text.push('\n');
        } else if !(-1.0..WORD_GAP).contains(&gap.x) {
            self.write(' ');
        }
    }

    fn write(&mut self, letter: char) {
        let broken_word = self.text.strip_suffix("-\n").filter(|start| start.ends_with(char::is_lowercase));
        if let Some(start) = broken_word.filter(|_| letter.is_lowercase()) {
            self.text.truncate(start.len());
        }
        match letter {
            'ﬀ'..='ﬆ' => self.text.extend([letter].into_iter().nfkc()),
            _ if !letter.is_whitespace() && !letter.is_control() => self.text.push(letter),
            _ if !self.text.ends_with(char::is_whitespace) => self.text.push(' '),
            _ => {}
        }
    }
}

impl<'a> Device<'a> for PageText {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let this_run =
            run.glyphs().first().map(|first| (props.transform * first.transform(), run.glyphs().len()));
        if std::mem::replace(&mut self.last_run, this_run) != this_run {
            run.glyphs().iter().for_each(|glyph| self.add(glyph, props.transform * glyph.transform()));
        }
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {
        self.has_picture = true;
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode, _: bool, _: bool) {}
    fn pop_transparency_group(&mut self) {}
}
