//! From a label as the user wrote it to a class.

use foldhash::HashMap;

use crate::collection::{ClassId, tidy_label};

/// The classes that are known, and after them those that the user has coined.
pub struct ClassNames {
    pub names: Vec<String>,
    by_key: HashMap<String, ClassId>,
}

fn key(label: &str) -> String {
    tidy_label(label).to_lowercase()
}

/// What a cell and its original have in common after a spreadsheet has saved it: that drops the
/// zeros of "03", and may keep the apostrophe that guarded a formula.
pub fn as_a_spreadsheet_leaves(cell: &str) -> String {
    let cell = key(cell);
    let cell = cell.trim_start_matches('\'');
    let is_number =
        cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') && cell.parse::<f64>().is_ok();
    let cell =
        if is_number && cell.contains('.') { cell.trim_end_matches('0').trim_end_matches('.') } else { cell };
    if is_number { format!("0{}", cell.trim_start_matches('0')) } else { cell.into() }
}

impl ClassNames {
    pub fn new(names: &[String]) -> Self {
        let by_key = names.iter().map(|name| key(name)).zip((0..).map(ClassId)).collect();
        Self { names: names.to_vec(), by_key }
    }

    /// Lets the old name of a merged class stand for the class that took it in.
    pub fn redirect(&mut self, label: &str, into: &str) {
        if let Some(class) = self.find(into) {
            self.by_key.entry(key(label)).or_insert(class);
        }
    }

    pub fn name(&self, class: ClassId) -> &str {
        &self.names[class.index()]
    }

    pub fn find(&self, label: &str) -> Option<ClassId> {
        self.by_key.get(&key(label)).copied()
    }

    /// Also finds "03" by "3", if no other class could be meant.
    pub fn find_in_cell(&self, cell: &str) -> Option<ClassId> {
        self.find(cell).or_else(|| {
            let left = as_a_spreadsheet_leaves(cell);
            let mut alike =
                (0..).map(ClassId).zip(&self.names).filter(|(_, name)| as_a_spreadsheet_leaves(name) == left);
            alike.next().filter(|_| alike.next().is_none()).map(|(class, _)| class)
        })
    }

    pub fn find_or_coin(&mut self, label: &str) -> ClassId {
        *self.by_key.entry(key(label)).or_insert_with(|| {
            self.names.push(tidy_label(label));
            ClassId(self.names.len() as u32 - 1)
        })
    }

    /// Whether a label reads as a list of classes. Commas and the like also stand inside names, so
    /// they count only between parts that are all classes.
    pub fn seems_several(&self, label: &str) -> bool {
        let known = |separator: &str| -> Vec<bool> {
            let parts = label.split(separator).map(|part| part.trim_matches([' ', '[', ']', '"', '\'']));
            parts.filter(|part| !part.is_empty()).map(|part| self.find(part).is_some()).collect()
        };
        let is_list = |separators: &[&str], is_enough: fn(&[bool]) -> bool| {
            separators
                .iter()
                .map(|separator| known(separator))
                .any(|known| known.len() > 1 && is_enough(&known))
        };
        let all = |known: &[bool]| !known.contains(&false);
        is_list(&[";", "|", "\n"], |known| known.contains(&true))
            || is_list(&[",", "/", "+", "&", " and ", " or "], all)
            || (!label.contains(char::is_alphabetic) && is_list(&[" "], all))
    }
}
