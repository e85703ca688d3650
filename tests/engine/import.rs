use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;
use tidemark::error::Error;
use tidemark::import::{self, Imported};
use tidemark::project::Selection;

use crate::support::*;

const CLEAN: &str = "id,date,label,text
a1,2001-03-15,Économie,\"Le café, le thé et les prix d'été\"
a2,2002-04-16,Sport,La régate a été gagnée à Sète
a3,2003-05-17,Économie,Les dépôts ont déjà baissé
a4,2004-06-18,Sport,Une défaite très sévère
";

fn read(file: impl AsRef<[u8]>) -> Result<Imported, Error> {
    let contents = import::read("test.csv", Cursor::new(file.as_ref()), &import::parse_guarded, &|_| {});
    Ok(contents.map_err(|error| error.root().clone())?.tables.remove(0))
}

fn cells(file: &Imported) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    file.table.visit(0..file.table.rows, |record| {
        rows.push((0..file.table.columns.len()).map(|column| record.cell(column).into()).collect())
    });
    rows
}

fn documents(file: impl AsRef<[u8]>) -> Vec<String> {
    let session = open(file);
    let classes = session.collection().unwrap().classes.clone();
    let page = session.documents(&Selection::default(), 0, 100).unwrap();
    page.documents
        .iter()
        .map(|one| {
            format!(
                "{}|{:?}|{:?}|{}",
                one.name,
                one.date.map(|date| date.iso()),
                one.class.map(|class| &classes[class.index()]),
                one.text.trim()
            )
        })
        .collect()
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn separated(separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(CLEAN.as_bytes())
        .records()
        .for_each(|row| writer.write_record(&row.unwrap()).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[test]
fn a_file_as_people_save_it_gives_the_same_documents() {
    let expected = documents(CLEAN);
    assert_eq!(expected[0], "a1|Some(\"2001-03-15\")|Some(\"Économie\")|Le café, le thé et les prix d'été");
    let body = CLEAN.split_once('\n').unwrap().1;
    let json: String = cells(&read(CLEAN).unwrap())
        .iter()
        .map(|row| {
            serde_json::json!({ "id": row[0], "meta": { "date": row[1] }, "label": row[2], "text": row[3] })
                .to_string()
                + "\n"
        })
        .collect();
    let forms: Vec<(&str, Vec<u8>)> = vec![
        ("gzip", gzipped(CLEAN.as_bytes())),
        ("two gzip members", [gzipped(&CLEAN.as_bytes()[..40]), gzipped(&CLEAN.as_bytes()[40..])].concat()),
        ("tabs", separated(b'\t').into()),
        ("semicolons under a sep line", format!("sep=;\n{}", separated(b';')).into()),
        ("bars", separated(b'|').into()),
        ("JSON Lines", json.clone().into()),
        ("gzipped JSON Lines", gzipped(json.as_bytes())),
        ("byte-order mark", format!("\u{feff}{CLEAN}").into()),
        ("UTF-16", format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(CLEAN).0.into()),
        ("CRLF", CLEAN.replace('\n', "\r\n").into()),
        ("CR", CLEAN.replace('\n', "\r").into()),
        ("no last line end", CLEAN.trim_end().into()),
        (
            "titles and empty rows",
            format!(
                "Export of the data,,,\nCreated,2020-01-01,,\n\n{}",
                CLEAN.replace("\na3", "\n,,,\n\na3")
            )
            .into(),
        ),
        ("empty columns", CLEAN.replace('\n', ",,\n").into()),
        ("another header", format!(" ID ,Fecha,CATEGORÍA,Texto\n{body}").into()),
        ("unknown names", format!("ref,when,desk,story\n{body}").into()),
        ("no header", body.into()),
        ("header repeated", CLEAN.replace("a3", "id,date,label,text\na3").into()),
        (
            "spaces after commas",
            CLEAN
                .replace(",20", ", 20")
                .replace(",É", ", É")
                .replace(",S", ", S")
                .replace(",L", ", L")
                .replace(",U", ", U")
                .replace(",\"", ", \"")
                .replace("id,date,label,", "id, date, label, ")
                .into(),
        ),
        ("text not quoted", CLEAN.replace('"', "").into()),
        (
            "label case and spaces",
            CLEAN.replace("18,Sport", "18, SPORT ").replace("17,Économie", "17,E\u{301}conomie").into(),
        ),
        ("a Markdown fence", format!("```csv\n{CLEAN}```\n").into()),
    ];
    for (form, file) in forms {
        assert_eq!(documents(file), expected, "{form}");
    }
}

#[test]
fn an_accent_late_in_a_long_file_decides_its_encoding() {
    let file = format!("id,text\n{}2,Le café a déjà été payé à Noël\n", "1,plain text\n".repeat(200_000));
    assert_eq!(
        cells(&read(encoding_rs::WINDOWS_1252.encode(&file).0).unwrap()).last().unwrap()[1],
        "Le café a déjà été payé à Noël"
    );
}

#[test]
fn a_title_and_an_abstract_are_joined_but_a_column_named_text_stands_alone() {
    let text = |file: &str| collection(file).sources[0].mapping.text.clone();
    assert_eq!(text("Title,Year,Abstract,Topic\nOne,1999,The first of them,A\n"), [0, 2]);
    assert_eq!(text("title,date,text,label\nOne,1999,The first of them,A\n"), [2]);
}

#[test]
fn sentences_with_commas_are_one_text_a_line() {
    let lines =
        ["It rained yesterday, and the river rose.", "We met in May, in Paris.", "Then, later, nothing."];
    assert_eq!(cells(&read(lines.join("\n")).unwrap()).concat(), lines);
}

#[test]
fn nested_keys_that_are_data_do_not_become_ever_more_columns() {
    let line = |row| format!("{{\"meta\":{{\"in\":{{\"date\":1999}}}},\"counts\":{{\"w{row}\":1}}}}\n");
    let file = read((0..20_000).map(line).collect::<String>()).unwrap();
    assert_eq!(file.table.columns.len(), 501);
    file.table
        .visit(19_999..20_000, |last| assert_eq!([last.cell(0), last.cell(500)], ["1999", "{\"w19999\":1}"]));
}

#[test]
fn every_record_is_counted() {
    let session = open(
        "id,text,date,label\n1,one text,2001,03\n2,One  text.,,3\n3,,2002,03\n4,other,someday\n5,too,many,cells,here\n",
    );
    let summary = session.summary(None).unwrap();
    assert_eq!(
        [
            summary.documents,
            summary.undated,
            summary.unreadable_dates,
            summary.unlabelled,
            summary.empty,
            summary.duplicates
        ],
        [4, 2, 1, 1, 1, 1]
    );
    assert_eq!(
        summary.classes.iter().map(|class| (class.name.as_str(), class.documents)).collect::<Vec<_>>(),
        [("03", 2), ("3", 1)]
    );
    let skipped = session.collection().unwrap().sources[0].file.report.skipped.clone();
    assert_eq!(
        (skipped.len(), skipped[0].line, skipped[0].reason.as_str()),
        (1, 6, "has 5 cells, but the table has 4 columns")
    );
}

#[test]
fn a_stray_quote_costs_no_other_record() {
    let file = read("id,text\r\n1,\"never closed\r\n2,plain\r\n3,\"two\r\nlines\"\r\n4,\"Hello\" she said\r\n5,\"open at the end\r\n6,last\r\n").unwrap();
    let texts: Vec<String> = cells(&file).into_iter().map(|mut row| row.remove(1)).collect();
    assert_eq!(
        texts,
        ["\"never closed", "plain", "two\r\nlines", "\"Hello\" she said", "\"open at the end", "last"]
    );
    assert_eq!(file.report.remarks.iter().map(|remark| remark.line).collect::<Vec<_>>(), [2, 7]);
}

#[test]
fn a_bad_line_of_json_is_named_and_the_rest_is_read() {
    let deep = format!("{}1{}", "{\"a\":".repeat(5000), "}".repeat(5000));
    let file = read(format!("{{\"id\":12345678901234567890123,\"text\":\"one\"}}\n{{\"text\":\n[1]\n{deep}\n{{\"label\":null,\"text\":[\"a\",\"b\"]}}\n")).unwrap();
    assert_eq!(cells(&file), [["12345678901234567890123", "one", ""], ["", "a; b", ""]]);
    assert_eq!(file.report.skipped.iter().map(|problem| problem.line).collect::<Vec<_>>(), [2, 3, 4]);
}

#[test]
fn what_is_no_table_is_named() {
    let message = |file: &[u8]| read(file).unwrap_err().to_string();
    let packed = gzipped(town(500).as_bytes());
    for (file, cause) in [
        (&b""[..], "empty"),
        (b" \r\n\n", "empty"),
        (b",,\n,,\n", "empty"),
        (b"id,date,label,text\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary file (PNG)"),
        (b"%PDF-1.4\n", "PDF"),
        (&[0; 5000], "binary file"),
        (b"<?xml version='1.0'?><a/>", "XML"),
        (b"{\\rtf1 a}", "RTF"),
        (&packed[..packed.len() / 2], "cut short"),
    ] {
        assert!(message(file).contains(cause), "{}", message(file));
    }
}

#[test]
fn records_may_be_larger_than_a_chunk() {
    let long = "word \"\n".repeat(500_000);
    let file = read(format!("id,text\n1,\"{}\"\n2,short\n", long.replace('"', "\"\""))).unwrap();
    assert!(cells(&file) == [["1", long.as_str()], ["2", "short"]]);
}

#[test]
fn a_row_is_cited_by_its_file_and_line() {
    let rows = collection("id,text\n1,\"two\nlines\"\n2,other\n");
    assert_eq!(rows.citations(&[0, 1]), ["test.csv, line 2", "test.csv, line 4"]);
    assert_eq!(rows.citations(&[1]), ["test.csv, line 4"]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_a_csv_writer_writes_is_read_back(rows in prop::collection::vec(("[0-9]{1,3}", "[a-c,;\t|\"\n\r é]{0,12}", "[a-c,\"]{0,3}"), 1..12), separator in prop::sample::select(b",;\t|".to_vec())) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["id", "text", "label"]).unwrap();
        let rows: Vec<Vec<String>> = rows.into_iter().map(|(id, text, label)| vec![id, text, label]).collect();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        prop_assert_eq!(cells(&read(writer.into_inner().unwrap()).unwrap()), rows);
    }

    #[test]
    fn any_text_gives_rows_or_a_refusal(file in "([a-c0-9,;\"{}\\[: \n\r\té\u{feff}]|text|date|\\PC){0,60}") {
        if let Ok(session) = open_with(&file, Default::default(), 1) {
            prop_assert!(session.summary(None).unwrap().documents > 0);
        }
    }
}
