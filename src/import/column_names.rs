//! The names people give their columns, in English, Spanish, Portuguese, French and German.

use crate::text::fold;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Id,
    Date,
    Label,
    Text,
}

/// Likeliest first, in lower case and without accents.
const NAMES: [(Role, &str); 4] = [
    (Role::Id, "id identifier key uid uuid pmid doi identificador identifiant"),
    (
        Role::Date,
        "date fecha data datum published pubdate created timestamp datetime day month year time \
         ano anio annee jahr dia mes",
    ),
    (
        Role::Label,
        "label class category topic etiqueta clase categoria rotulo classe categorie etiquette kategorie klasse \
         tema theme thema target tag code section genre sentiment type",
    ),
    (
        Role::Text,
        "text texto texte title headline abstract summary body content description message review comment tweet sentence \
         titulo titular resumen resumo contenido conteudo descripcion descricao cuerpo corpo \
         titre resume contenu titel inhalt zusammenfassung beschreibung",
    ),
];

/// What a column's name says of it. A lower rank is a stronger claim; zero is the role's own name.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub role: Role,
    pub rank: usize,
    /// The name is one known word, rather than holding one.
    pub exact: bool,
}

pub fn claim_of(name: &str) -> Option<Claim> {
    if name.len() > 60 {
        return None;
    }
    let name = fold(&split_camel_case(name));
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    NAMES.iter().find_map(|&(role, known)| {
        let place = known.split(' ').position(|known| words.contains(&known))?;
        let exact = words.len() == 1;
        Some(Claim { role, rank: place + if exact { 0 } else { 100 }, exact })
    })
}

fn split_camel_case(name: &str) -> String {
    let mut split = String::new();
    for character in name.chars() {
        if character.is_uppercase() && split.ends_with(char::is_lowercase) {
            split.push(' ');
        }
        split.push(character);
    }
    split
}
