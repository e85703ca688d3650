//! What a plain writer of each format writes, our own parsers read back.

use proptest::prelude::*;
use tidemark::project::Scope;

use crate::files::*;
use crate::support::seeded;

fn some(text: &'static str) -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(text, 1..8)
}

fn exact_texts(name: &str, contents: String) -> Vec<String> {
    views(&opened([file(name, contents)]), Scope::All).into_iter().map(|view| view.text).collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn json_is_cut_where_a_whole_parser_would_cut_it(written in some("[a\\[\\]{},:\"\\\\\né ]{0,12}"), layout in 0..3) {
        let records = Vec::from_iter(written.iter().map(|text| serde_json::json!({ "text": text, "more": [{ "a": text }] })));
        let json = match layout {
            0 => serde_json::to_string(&records).unwrap(),
            1 => serde_json::to_string_pretty(&records).unwrap(),
            _ => records.iter().map(|record| format!("{record:#}\n")).collect(),
        };
        prop_assert_eq!(exact_texts("a.json", json), written);
    }

    #[test]
    fn arff_values_come_back(written in some("[a,'\"%{}?\\\\\n\té ]{0,12}"), is_sparse: bool) {
        let rows = written.iter().map(|text| {
            let quoted = text.replace('\\', "\\\\").replace('\'', "\\'").replace('\n', "\\n");
            if is_sparse { format!("{{1 '{quoted}'}}\n") } else { format!("? , '{quoted}' % note\n") }
        });
        let arff = format!("@relation r\n@attribute n numeric\n@attribute text string\n@data\n{}", String::from_iter(rows));
        prop_assert_eq!(exact_texts("a.arff", arff), written);
    }

    #[test]
    fn wrapped_references_come_back(written in some("[a-c-é]{1,4}( [a-c:é]{1,4}){0,5}")) {
        let ris = written.iter().map(|text| format!("TY  - JOUR\nTI  - {}\nER  - \n", text.replace(' ', "\n")));
        prop_assert_eq!(&texts(&opened([file("a.ris", String::from_iter(ris))])), &written);
        let medline = written.iter().map(|text| format!("PMID- 1\nAB  - {}\n\n", text.replace(' ', "\n      ")));
        prop_assert_eq!(&texts(&opened([file("a.txt", String::from_iter(medline))])), &written);
        let bibtex = written.iter().map(|text| format!("@misc{{k,\ntitle = {{{}}}\n}}\n", text.replace(' ', "\n  ")));
        prop_assert_eq!(&texts(&opened([file("a.bib", String::from_iter(bibtex))])), &written);
    }

    #[test]
    fn a_mailbox_is_cut_only_between_its_mails(written in some("a(\n\n?(From here on|From a@b Mon Mar  5 10:00:00 2001|Subject: b|c)){0,4}")) {
        let mails = written.iter().map(|text| format!("From a@b Mon Mar  5 10:00:00 2001\nFrom: a@b\n\n{}\n\n", text.replace("\nFrom a", "\n>From a")));
        prop_assert_eq!(exact_texts("a.mbox", mails.collect()), written);
    }

    #[test]
    fn no_line_of_a_mail_is_lost(lines in some("(own|> old|On 5 May, a@b|a@b wrote:|From: a@b|Sent: today|--Original Message--)")) {
        let mail = views(&opened([file("a.eml", format!("From: a@b\n\n{}", lines.join("\n")))]), Scope::All).remove(0);
        let (mut kept, mut lines) = (Vec::from_iter(mail.text.lines().chain(mail.particulars.quoted.lines())), lines);
        kept.sort_unstable();
        lines.sort_unstable();
        prop_assert_eq!(kept, lines);
    }
}
