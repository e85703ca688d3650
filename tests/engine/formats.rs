//! Each format, as other programs write it. `tests/data/write_formats.py` made the fixtures.

use pollster::block_on;
use tidemark::import::{ColumnChoices, DateOrigin, FileProblem, Gatherer, parse_guarded, read};
use tidemark::project::{Outcome, Scope};

use crate::files::*;

const EXPECTED: [&str; 4] = [
    "2001-03-15|03|Le café, le thé & les prix d'été ont déjà baissé",
    "2002-04-16|03|The office said \"no\" to a deficit of 5%, and filed it",
    "2003-05-17|Sport|La régate a été gagnée à Sète",
    "2004-06-18|Sport|El niño ganó la final en São Paulo",
];

const SAME_COLLECTION: &str = "openpyxl.xlsx libreoffice.xlsx libreoffice.xls libreoffice.ods epoch-1904.xlsx \
    pandas-records.json pandas-columns.json pandas-index.json pandas-split.json pandas-table.json weka.arff \
    rispy.ris bibtexparser.bib pubmed.txt pubmed.xml text.zip markdown.zip html.zip docx.zip odt.zip \
    libreoffice-pdf.zip reportlab-pdf.zip eml.zip outlook.zip mbox.zip";

#[test]
fn one_collection_is_the_same_in_every_format_by_any_name_and_in_any_wrapping() {
    for name in SAME_COLLECTION.split(' ') {
        let (_, bytes) = fixture(name);
        let mut forms = vec![
            ("as it is", vec![file(name, &bytes)]),
            ("with no extension", vec![file("download", &bytes)]),
            ("zipped", vec![file("all.zip", zipped(&[file(name, &bytes)]))]),
            ("gzipped", vec![file(&format!("{name}.gz"), crate::import::gzipped(&bytes))]),
        ];
        if name.ends_with(".zip") {
            forms.push(("as a folder", unzipped(&bytes).unwrap()));
        } else if let Ok(text) = str::from_utf8(&bytes) {
            let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            forms.extend([
                ("with CRLF and a mark", vec![file(name, format!("\u{feff}{}", text.replace('\n', "\r\n")))]),
                ("with CR", vec![file(name, text.replace('\n', "\r"))]),
                ("in UTF-16", vec![file(name, wide)]),
                ("in Windows-1252", vec![file(name, encoding_rs::WINDOWS_1252.encode(text).0)]),
            ]);
        }
        for (form, files) in forms {
            let session =
                try_open(files, &Default::default()).unwrap_or_else(|error| panic!("{name} {form}: {error}"));
            assert_eq!(digest(&session), EXPECTED, "{name} {form}");
            assert_eq!(mishaps(&session, Outcome::Skipped), [""; 0], "{name} {form}");
        }
    }
}

#[test]
fn documents_are_told_by_content_whatever_their_names() {
    for name in
        ["html.zip", "markdown.zip", "docx.zip", "odt.zip", "reportlab-pdf.zip", "eml.zip", "outlook.zip"]
    {
        let files =
            unzipped(&fixture(name).1).unwrap().into_iter().map(|(path, bytes)| (path + ".txt", bytes));
        assert_eq!(digest(&opened(Vec::from_iter(files))), EXPECTED, "{name}");
    }
}

#[test]
fn a_text_file_is_one_document_unless_it_is_plainly_a_table() {
    for prose in [
        "Date, time and place\nare to follow, we hear.\nThank you, all.\n",
        "From: Ann\nTo: Bob\nSubject: Lunch\n\nNoon?",
        "\tAn indented line\n\tand another\n\tand a third\n",
        "[1] A note\n[2] Another\n",
        "From Monday on, at 10:30, we meet.\n",
        "Summary\nAll went well.\n",
    ] {
        assert_eq!(texts(&opened([file("a.txt", prose)])), [prose.trim()]);
    }
    for table in ["Date\tText\n2001\tone\n", "2001|A|one\n2002|B|two\n2003|A|three\n", "text\none\n"] {
        assert_eq!(texts(&opened([file("a.txt", table)]))[0], "one");
    }
}

#[test]
fn another_sheet_can_be_chosen() {
    let choose = |sheet: &str| {
        try_open(
            [fixture("libreoffice.ods")],
            &ColumnChoices { sheets: vec![sheet.into()], ..Default::default() },
        )
    };
    let session = choose("notes").unwrap();
    assert_eq!(texts(&session), ["Prices"]);
    assert_eq!(session.collection().unwrap().citations(&[0]), ["libreoffice.ods, sheet Notes, row 2"]);
    assert_eq!(
        Vec::from_iter(session.collection().unwrap().left_out()),
        [("libreoffice.ods, sheet Data".into(), 4)]
    );
    assert_eq!(
        choose("Other").err().unwrap().to_string(),
        "There is no sheet \"Other\". The sheets are: Notes, Data."
    );
}

#[test]
fn an_old_workbook_keeps_its_epoch_and_a_far_cell_costs_little() {
    assert_start(
        &digest(&opened([fixture("epoch-1904.xls")])),
        &["2001-03-15", "2002-04-16", "2003-05-17", "2004-06-18"],
    );
    assert_eq!(
        opened([fixture("far-cell.xlsx")]).collection().unwrap().citations(&[1])[0],
        "far-cell.xlsx, sheet Sheet1, row 1048576"
    );
}

#[test]
fn private_files_are_read_or_named_with_their_fault() {
    let session = opened([fixture("private.zip")]);
    let found = views(&session, Scope::All).into_iter().map(|view| {
        format!(
            "{} by {}: {}",
            view.date.unwrap(),
            view.particulars.date_origin.unwrap(),
            view.particulars.citation
        )
    });
    assert_eq!(
        Vec::from_iter(found),
        [
            "2001-03-05 by header: private.zip/inbox.mbox, message 1",
            "2001-03-05 by mail: private.zip/inbox.mbox, message 1, attachment report.pdf",
            "2001-03-05 by mail: private.zip/inbox.mbox, message 1, attachment costs.csv",
            "2001-03-20 by header: private.zip/inbox.mbox, message 2",
            "2001-02-01 by header: private.zip/inbox.mbox, message 2, attachment 1.eml",
            "2003-05-17 by header: private.zip/saved.msg",
            "2003-05-17 by mail: private.zip/saved.msg, attachment note.txt",
            "2001-04-03 by opening lines: private.zip/letter.txt",
        ]
    );
    assert_start(
        &mishaps(&session, Outcome::Skipped),
        &[
            "private.zip/scan.pdf: it has no text, and may be a scan",
            "private.zip/locked.pdf: it is locked with a password",
            "private.zip/cut.docx: the file could not be read",
            "private.zip/photo.png: this is a binary file (PNG)",
        ],
    );
    assert!(mishaps(&session, Outcome::Remarked)[0].ends_with("may be scans: 2."));
    let texts = texts(&session);
    assert_eq!(texts[0], "Audit\nThe audit starts tomorrow.\nFrom now on, keep every receipt.");
    assert_eq!(
        views(&session, Scope::Mail(0)).iter().map(|view| view.document).collect::<Vec<_>>(),
        [0, 1, 2]
    );
    assert_eq!(views(&session, Scope::DatedBy(DateOrigin::Mail)).len(), 3);
    block_on(session.chronicle(None, &|_| {})).unwrap();
    let citation = session.collection().unwrap().citations(&[1]).remove(0);
    assert!(citation.ends_with("report.pdf, page 3"), "{citation}");
}

#[test]
fn a_quotation_is_kept_for_reading_and_searching_but_is_not_counted_or_dated() {
    let session = opened([fixture("private.zip")]);
    let (reply, collection) = (views(&session, Scope::All).remove(3), session.collection().unwrap());
    assert_eq!(reply.text, "Re: Audit\nIt ended yesterday.");
    assert!(reply.particulars.quoted.ends_with("> The audit starts tomorrow, in Zanzibar."));
    assert_eq!(block_on(session.annotated(3, 0)).unwrap().expressions.len(), 1);
    let term = collection.spellings.iter().position(|word| word == "zanzibar").unwrap() as u32;
    assert!(!collection.dataset.terms(3).columns.contains(&term));
    assert!(collection.searchable_counts().row(3).columns.contains(&term));
}

fn mail(subject: &str, headers: &str, body: &str) -> File {
    file(
        "a.eml",
        format!(
            "From: a@example.org\nDate: Tue, 20 Mar 2001 09:00:00 +0100\nSubject: {subject}\n{headers}\n{body}"
        ),
    )
}

#[test]
fn each_way_of_quoting_is_told_from_the_senders_own_words() {
    for quotation in [
        "> Old\n> words",
        "El lun, 5 mar 2001 a las 10:00, Ana (<ana@example.org>) escribió:\n\n> Old",
        "Em 05/03/2001 10:00, Ana escreveu:\nOld words",
        "-----Original Message-----\nFrom: Ana\nSent: Monday, March 5, 2001 10:00 AM\n\nOld",
        "________________________________\nDe: Ana\nEnviado el: lunes, 5 de marzo de 2001 10:00\nAsunto: x\n\nOld",
    ] {
        let reply = views(&opened([mail("Re", "", &format!("New\n\n{quotation}"))]), Scope::All).remove(0);
        assert_eq!((reply.text.as_str(), reply.particulars.quoted.as_str()), ("Re\nNew", quotation));
    }
    let interleaved = "> Ready?\nYes.\n> When?\nThe minister wrote:\nsoon.";
    assert_eq!(texts(&opened([mail("Re", "", interleaved)])), ["Re\nYes.\nThe minister wrote:\nsoon."]);
    let html = "<p>New</p><div>On 5 Mar 2001, Ana wrote:</div><blockquote><p>Old</p></blockquote>";
    assert_eq!(texts(&opened([mail("Re", "Content-Type: text/html\n", html)])), ["Re\nNew"]);
}

#[test]
fn a_forwarded_mail_is_a_document_with_its_own_date() {
    let body = "See this.\n\n---------- Forwarded message ---------\nFrom: Ana <ana@example.org>\nDate: Mon, Mar 5, 2001 at 10:00 AM\nSubject: Plan\n\nWe go tomorrow.";
    assert_eq!(
        digest(&opened([mail("Fwd: Plan", "", body)])),
        ["2001-03-20||Fwd: Plan See this.", "2001-03-05||Plan We go tomorrow."]
    );
}

#[test]
fn a_name_or_a_dateline_dates_a_document_only_where_it_leaves_no_doubt() {
    for (path, text, date) in [
        ("minutes_20010315_v2.txt", "x", "2001-03-15"),
        ("7-2001-03-04.txt", "x", "2001-03-04"),
        ("acta 15 de marzo de 2001.txt", "x", "2001-03-15"),
        ("report March2001.txt", "x", "2001-03"),
        ("03-04-2001.txt", "x", ""),
        ("doc_1987.txt", "x", ""),
        ("38421.txt", "x", ""),
        ("news/2001/03/15/a.txt", "x", "2001-03-15"),
        ("news/2001/sport/a.txt", "x", "2001"),
        ("a.txt", "Minutes of the meeting of March 3, 2001. It rained on 1 May 2000.", "2001-03-03"),
        ("a.txt", "Sent on 03/04/2001", ""),
    ] {
        assert_start(&digest(&opened([file(path, text)])), &[&format!("{date}|")]);
    }
}

#[test]
fn the_first_folders_that_differ_are_the_labels() {
    let labels = |paths: &[&str]| digest(&opened(Vec::from_iter(paths.iter().map(|path| file(path, "x")))));
    assert_eq!(labels(&["c/A/x/1.txt", "c/B/x/2.txt", "c/readme.txt"]), ["|A|x", "|B|x", "||x"]);
    assert_eq!(labels(&["c/2001/A/1.txt", "c/2002/B/2.txt"]), ["2001|A|x", "2002|B|x"]);
    assert_eq!(labels(&["c/A/1.txt", "c/A/2.txt"]), ["||x", "||x"]);
}

#[test]
fn a_web_page_gives_what_a_reader_sees() {
    let page = "<html><title>T</title><script>{\"datePublished\": \"2001-03-15T23:00:00-08:00\", \"a\": \"<p>\"}</script>\
        <nav>Home <nav>x</nav></nav><h1>One</h1>t<b>w</b>o &eacute;&lt;b&gt;<table><td>a<td>b</table><!-- no -->";
    assert_eq!(digest(&opened([file("a.html", page)])), ["2001-03-15||One two é<b> a b"]);
}

#[test]
fn json_is_found_in_a_wrapper_in_a_stream_and_in_a_folder() {
    let one = r#"{"text": "one", "tags": [{"name": "a much longer name"}]}"#;
    for (json, expected) in [
        (
            r#"{"title": "All", "response": {"docs": [{"text": "one more"}, {"text": "two more"}]}}"#,
            &["one more", "two more"][..],
        ),
        ("{\n \"text\": \"one\"\n}\n{\n \"text\": \"two\"\n}", &["one", "two"]),
        ("[\n{\"text\": \"one\"},\n{\"text\": \"two\"}\n]", &["one", "two"]),
        (r#"{"text": ["one", "two"], "year": [2001, 2002]}"#, &["one", "two"]),
        (r#"["one", "two"]"#, &["one", "two"]),
        (one, &["one"]),
    ] {
        assert_eq!(texts(&opened([file("a.json", json)])), expected, "{json}");
    }
    let folder = opened([file("a.json", one), file("b.json", r#"{"year": 2001, "text": "two"}"#)]);
    assert_eq!(digest(&folder), ["||one", "2001||two"]);
    assert_eq!(folder.collection().unwrap().citations(&[0, 1]), ["a.json", "b.json"]);
}

#[test]
fn sparse_arff_counts_become_a_text() {
    let arff = "% c\n@RELATION r\n@ATTRIBUTE class {a,'b c'}\n@attribute year numeric\n@attribute wine numeric\n\
        @attribute sky real\n@data\n{1 2001, 2 2}\n{0 'b c',1 2002,3 0.4}, {5}\n";
    assert_eq!(digest(&opened([file("a.arff", arff)])), ["2001|a|wine wine", "2002|b c|sky"]);
    let dated =
        "@relation r\n@attribute t string\n@attribute when date 'dd/MM/yyyy'\n@data\n'it\\'s',01/02/2003\n";
    assert_eq!(digest(&opened([file("a.arff", dated)])), ["2003-02-01||it's"]);
}

#[test]
fn a_reference_is_dated_as_precisely_as_it_can_be() {
    let dates = ["2003 Jan-Feb", "2003 Spring", "2003 Dec 12-19", "1998-1999"];
    let medline: String = dates.iter().map(|date| format!("PMID- 1\nDP  - {date}\nTI  - x\n\n")).collect();
    assert_eq!(
        digest(&opened([file("a.nbib", medline)])),
        ["2003-01||x", "2003||x", "2003-12-12||x", "1998||x"]
    );
    let dates =
        ["PY  - 2003///", "PY  - 2003\nDA  - Mar 15", "PY  - 2003\nDA  - 2010/01/01", "Y1  - 2003/04//"];
    let ris: String = dates.iter().map(|date| format!("TY  - JOUR\n{date}\nT1  - x\nER  -\n")).collect();
    assert_eq!(digest(&opened([file("a.ris", ris)])), ["2003||x", "2003-03-15||x", "2003||x", "2003-04||x"]);
    let bibtex = "@string{j = \"The\"}\n@book{k, title = j # { {\\'E}t{\\'e}}, year = 2003, month = mar,\n abstract = {It costs $5}}";
    assert_eq!(digest(&opened([file("a.bib", bibtex)])), ["2003-03||The Été It costs $5"]);
}

#[test]
fn one_bad_record_costs_only_itself() {
    let mail = |body| format!("From a@b Mon Mar  5 10:00:00 2001\n{body}\n\n");
    let mbox = [mail("Subject: one\n"), mail("\u{1}garbage"), mail("Subject: two\n")].concat();
    for (name, contents, fault) in [
        (
            "a.json",
            r#"[{"text": "one"}, {"text": oops}, {"text": "two"}]"#,
            "a.json: record 2 is not valid JSON",
        ),
        (
            "a.json",
            "[{\"text\": \"one\"},\n{\"text\": \"open\n},\n{\"text\": \"two\"}]",
            "a.json: record 2 is not valid JSON",
        ),
        ("a.json", r#"[{"text": "one"}, {"text": "two"}, {"text": "cu"#, "a.json: record 3 is never closed"),
        (
            "a.bib",
            "@misc{a, title={one}}\n@misc{b, title={open}\n@misc{a, title={two}}",
            "a.bib: line 2 starts an entry",
        ),
        ("a.arff", "@relation r\n@attribute t string\n@data\none\n'open\ntwo", "a.arff: line 5 has a quote"),
        ("a.mbox", &mbox, "a.mbox, message 2: "),
    ] {
        let session = opened([file(name, contents)]);
        assert_eq!(texts(&session), ["one", "two"], "{name}");
        assert_start(&mishaps(&session, Outcome::Skipped), &[fault]);
    }
    let session = opened([file("a.ris", "TY  - JOUR\nTI  - one\nTY  - JOUR\nTI  - two\nER  - \n")]);
    assert_eq!(texts(&session), ["one", "two"]);
    assert_start(&mishaps(&session, Outcome::Remarked), &["a.ris: line 1 starts a reference that has no ER"]);
}

#[test]
fn a_bad_file_costs_only_itself_unless_it_is_all_there_is() {
    let session = opened([file("a.csv", "text\none\n"), file("b.pdf", "Not found"), file("c.txt", "two")]);
    assert_eq!(texts(&session), ["one", "two"]);
    assert_start(&mishaps(&session, Outcome::Skipped), &["b.pdf: the file could not be read"]);
    assert_eq!(refusal([file("a.txt", " ")]), "a.txt: the file is empty.");
    assert!(
        refusal([file("a.txt", ""), file("b.txt", "")])
            .starts_with("Nothing could be read. Files skipped: 2.")
    );
    assert_eq!(refusal([file("a.zip", zipped(&[]))]), "There are no documents in what was opened.");
}

#[test]
fn a_parser_that_panics_costs_one_file() {
    let archive = zipped(&[file("a.md", "crash"), file("b.md", "fine")]);
    let parser =
        |format, file: &[u8]| parse_guarded(if file == b"crash" { usize::MAX } else { format }, file);
    let mut gatherer = Gatherer::default();
    gatherer.add(read("a.zip", std::io::Cursor::new(archive), &parser, &|_| {})).unwrap();
    let (tables, omissions) = gatherer.finish().unwrap();
    assert_eq!(tables[0].table.rows, 1);
    assert_eq!(omissions.skipped, [FileProblem::new("a.zip/a.md", tidemark::error::Error::ParserStopped)]);
}

#[test]
fn forms_that_pasting_and_terminals_leave_are_read() {
    assert_eq!(texts(&opened([file("a.ris", "TY  - JOUR\nTI\u{a0} – one\nER  -\n")])), ["one"]);
    assert_eq!(texts(&opened([file("a.txt", "\u{1b}[1mone\u{1b}[0m\0")])).len(), 1);
}
