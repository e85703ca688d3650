use serde::{Deserialize, Serialize};

use super::Item;
use super::window::MAX_RECORD_BYTES;
use crate::collection::Table;
use crate::error::{Error, Result};
use crate::time::Date;

/// A text and what its file says of it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Document {
    pub text: String,
    pub title: String,
    pub category: String,
    /// A date that its author gave it, as in a mail's header.
    pub stated_date: Option<Date>,
    /// When the file was made, which may be long after the text was written.
    pub created: Option<Date>,
    pub from: String,
    pub to: String,
    pub quoted: String,
}

impl Document {
    pub fn of_table(table: &Table) -> Self {
        let named = table.columns.iter().filter(|name| !name.starts_with("column "));
        let mut text = named.map(String::as_str).collect::<Vec<_>>().join("\t");
        table.visit(0..table.rows, |record| {
            text.push('\n');
            text += &record.cells().collect::<Vec<_>>().join("\t");
        });
        Self { text: text.trim().into(), ..Self::default() }
    }

    pub fn into_items(self) -> Result<Vec<Item>> {
        require_short(&self.text)?;
        Ok(vec![Item::Document(Box::new(self))])
    }
}

pub fn require_short(text: &str) -> Result<()> {
    if text.len() > MAX_RECORD_BYTES {
        Err(Error::too_large("the text of one document", "128 MB"))
    } else {
        Ok(())
    }
}
