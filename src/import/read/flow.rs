//! Marked-up text as plain text, in which white space means what it means in HTML.

#[derive(Default)]
pub struct Flow {
    text: String,
    has_space_pending: bool,
    /// Lines get a mail's mark of quotation while this is above zero.
    pub quote_depth: usize,
}

impl Flow {
    /// A run of white space becomes one space.
    pub fn words(&mut self, words: &str) {
        for (place, word) in words.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            self.has_space_pending |= place > 0;
            self.verbatim(word);
        }
    }

    pub fn verbatim(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            if self.is_at_line_start() {
                self.text += if self.quote_depth > 0 { "> " } else { "" };
            } else if self.has_space_pending {
                self.text.push(' ');
            }
            self.has_space_pending = false;
            self.text += line;
        }
    }

    pub fn space(&mut self) {
        self.has_space_pending = true;
    }

    pub fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.text.push('\n');
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    pub fn finish(mut self) -> String {
        self.text.truncate(self.text.trim_end().len());
        self.text
    }
}
