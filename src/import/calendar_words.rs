//! The words found in dates, in lower case and without accents.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};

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
    static BY_START: LazyLock<HashMap<&str, Option<u32>>> = LazyLock::new(|| {
        let mut months = HashMap::default();
        for (month, names) in (1..).zip(MONTHS) {
            for start in starts(names, 3) {
                months.entry(start).or_insert(Some(month)).take_if(|other| *other != month);
            }
        }
        months
    });
    *BY_START.get(word)?
}

/// Whether a word may stand in a date without changing it.
pub fn is_filler(word: &str) -> bool {
    static FILLERS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| JOINERS.split(' ').chain(starts(WEEKDAYS, 2)).collect());
    FILLERS.contains(word)
}

fn starts(names: &str, shortest: usize) -> impl Iterator<Item = &str> {
    names.split(' ').flat_map(move |name| (shortest..=name.len()).map(move |length| &name[..length]))
}
