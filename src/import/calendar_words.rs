//! The words found in dates, in lower case and without accents.

const MONTHS: [&str; 12] = [
    "january enero janeiro janvier januar janner",
    "february febrero fevereiro fevrier februar",
    "march marzo marco mars marz maerz mrz",
    "april abril avril",
    "may mayo maio mai",
    "june junio junho juin juni",
    "july julio julho juillet juli",
    "august agosto aout",
    "september septiembre setiembre setembro septembre",
    "october octubre outubro octobre oktober",
    "november noviembre novembro novembre",
    "december diciembre dezembro decembre dezember",
];

const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday \
    lunes martes miercoles jueves viernes sabado domingo segunda terca quarta quinta sexta feira \
    lundi mardi mercredi jeudi vendredi samedi dimanche \
    montag dienstag mittwoch donnerstag freitag samstag sonntag";

const JOINERS: &str = "of the on at st nd rd th de del a las as o le er am den um";

/// The month, from 1, that a name or its abbreviation stands for, if there is only one.
pub fn month_of(word: &str) -> Option<u32> {
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| word.len() >= 3 && abbreviates(word, names));
    let (month, _) = months.next()?;
    months.next().is_none().then_some(month)
}

/// Whether a word may stand in a date without changing it.
pub fn is_filler(word: &str) -> bool {
    JOINERS.split(' ').any(|joiner| joiner == word) || (word.len() >= 2 && abbreviates(word, WEEKDAYS))
}

fn abbreviates(word: &str, names: &str) -> bool {
    names.split(' ').any(|name| name.starts_with(word))
}
