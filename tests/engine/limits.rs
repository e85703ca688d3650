//! Input past a limit is refused by name, under a cap on memory and on processor time.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::files::*;
use crate::import::gzipped;

/// What `inspect` writes to standard error, with 1.5 GB of address space. It must end by itself.
fn complaint(name: &str, contents: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), contents).unwrap();
    let mut command = Command::new("sh");
    command.args([
        "-c",
        "ulimit -v 1500000 && ulimit -t 60 && exec \"$0\" inspect \"$1\"",
        env!("CARGO_BIN_EXE_tidemark"),
        name,
    ]);
    let output = command.current_dir(&folder).env("RAYON_NUM_THREADS", "2").output().unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{name}: {}: {complaint}", output.status);
    complaint
}

#[track_caller]
fn assert_refused(name: &str, contents: impl AsRef<[u8]>, cause: &str) {
    let complaint = complaint(name, contents);
    assert!(complaint.contains(cause), "{name}: {complaint}");
}

/// A zip file whose directory says that its one member unpacks to nearly 4 GB.
fn bomb(member: &str) -> Vec<u8> {
    let mut archive = zipped(&[file(member, "text\n".repeat(1000))]);
    let entry = memchr::memmem::rfind(&archive, b"PK\x01\x02").unwrap();
    archive[entry + 24..entry + 28].copy_from_slice(&0xf000_0000u32.to_le_bytes());
    archive
}

#[test]
fn what_unpacks_to_too_much_is_refused() {
    assert_refused("a.zip", bomb("a.csv"), "the unpacked size is over the limit");
    assert_refused("a.docx", bomb("word/document.xml"), "the unpacked size is over the limit");
    assert_refused("a.xlsx", bomb("xl/workbook.xml"), "the unpacked size is over the limit");
    let endless = gzipped(&[b'a'; 1 << 20]).repeat(5000);
    assert_refused("a.txt.gz", &endless, "over the limit");
    assert_refused("a.csv.gz", &endless, "over the limit");
}

#[test]
fn what_nests_too_deeply_is_refused() {
    let archive = (0..20).fold(b"text".to_vec(), |inner, _| zipped(&[file("a.zip", inner)]));
    assert_refused("a.zip", archive, "the nesting of archives and mails is over the limit");
    assert_refused("a.gz", (0..20).fold(b"text".to_vec(), |inner, _| gzipped(&inner)), "the nesting");
    assert_refused(
        "a.eml",
        "From: a@b\nContent-Type: message/rfc822\n\n".repeat(100_000),
        "mails within this mail",
    );
    let digest = format!(
        "From: a@b\nContent-Type: multipart/digest; boundary=b\n\n{}",
        "--b\n\nSubject: x\n\n".repeat(3)
    );
    assert_eq!(complaint("a.eml", digest), "");
    assert_refused("a.json", format!("[{{\"a\":{}", "[".repeat(1_000_000)), "no row could be read");
    assert_refused("a.bib", format!("@misc{{a, title={}", "{".repeat(1_000_000)), "nest too deeply");
    assert_eq!(complaint("a.html", format!("{}text", "<div><b>".repeat(300_000))), "");
    assert_eq!(complaint("a.md", format!("{} text", ">".repeat(100_000))), "");
}

#[test]
fn too_many_records_or_columns_are_refused() {
    assert_refused("a.csv.gz", gzipped("a\n".repeat(1 << 20).as_bytes()).repeat(40), "10 million");
    let mut sheet = unzipped(&fixture("libreoffice.ods").1).unwrap();
    let (_, content) = sheet.iter_mut().find(|(name, _)| name == "content.xml").unwrap();
    let far = "<table:table-row table:number-rows-repeated='9000'>\
        <table:table-cell table:number-columns-repeated='9000' office:value-type='float' office:value='1'/>\
        </table:table-row></table:table>";
    *content = String::from_utf8_lossy(content).replace("</table:table>", far).into();
    assert_refused("a.ods", zipped(&sheet), "20 million cells");
    assert_refused("a.csv", format!("id,text{}\n1,a\n", ",x".repeat(20_000)), "the number of columns");
}

#[test]
fn abbreviations_that_double_do_not_fill_memory() {
    let doubling: String =
        (0..60).map(|step| format!("@string{{s{} = s{step} # s{step}}}\n", step + 1)).collect();
    assert!(!complaint("a.bib", doubling + "@misc{a, title = s60}").contains("error"));
}
