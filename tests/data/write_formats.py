"""Writes one small collection into formats/, in each format, with programs other than Tidemark.

Needs LibreOffice, and: pip install bibtexparser cryptography extract-msg liac-arff openpyxl pandas
pillow pypdf reportlab rispy xlsxwriter
"""

import io
import mailbox
import struct
import subprocess
import tempfile
import textwrap
import zipfile
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta, timezone
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path
from typing import NamedTuple

import arff
import bibtexparser
import openpyxl
import pandas
import pypdf
import rispy
import xlsxwriter
from extract_msg.ole_writer import OleWriter
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

OUT = Path(__file__).parent / "formats"


class Row(NamedTuple):
    id: str
    date: date
    label: str
    text: str


ROWS = [
    Row("a1", date(2001, 3, 15), "03", "Le café, le thé & les prix d'été ont déjà baissé"),
    Row("a2", date(2002, 4, 16), "03", 'The office said "no" to a deficit of 5%, and filed it'),
    Row("a3", date(2003, 5, 17), "Sport", "La régate a été gagnée à Sète"),
    Row("a4", date(2004, 6, 18), "Sport", "El niño ganó la final en São Paulo"),
]


def converted(source: bytes, extension: str, target: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"file.{extension}")
        path.write_bytes(source)
        command = ["soffice", "--headless", "--convert-to", target, "--outdir", folder, str(path)]
        subprocess.run(command, check=True, capture_output=True)
        return path.with_suffix("." + target.split(":")[0]).read_bytes()


def write_zip(name: str, files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(OUT / name, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, contents in files.items():
            archive.writestr(path, contents)


def write_workbooks() -> None:
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["code", "meaning"])
    book.active.append(["03", "Prices"])
    sheet = book.create_sheet("Data")
    for row in [["Exported documents"], [], list(Row._fields), *map(list, ROWS)]:
        sheet.append(row)
    book.save(OUT / "openpyxl.xlsx")
    for extension in ["xlsx", "xls", "ods"]:
        saved = converted((OUT / "openpyxl.xlsx").read_bytes(), "xlsm", extension)
        (OUT / f"libreoffice.{extension}").write_bytes(saved)

    with xlsxwriter.Workbook(OUT / "epoch-1904.xlsx", {"date_1904": True}) as mac:
        day, code = mac.add_format({"num_format": "dd/mm/yy"}), mac.add_format({"num_format": "00"})
        for year, rows in enumerate([ROWS[:2], ROWS[2:]]):
            part = mac.add_worksheet(f"Part {year + 1}")
            part.write_row(2, 1, Row._fields)
            for place, one in enumerate(rows, 3):
                part.write(place, 1, one.id)
                part.write_datetime(place, 2, one.date, day)
                part.write(place, 3, int(one.label) if one.label.isdigit() else one.label, code)
                part.write(place, 4, one.text)
    (OUT / "epoch-1904.xls").write_bytes(converted((OUT / "epoch-1904.xlsx").read_bytes(), "xlsx", "xls"))

    with xlsxwriter.Workbook(OUT / "far-cell.xlsx") as wide:
        part = wide.add_worksheet()
        part.write_column(0, 0, ["text", "near"])
        part.write("XFD1048576", "far")


def write_tables() -> None:
    frame = pandas.DataFrame(ROWS).assign(date=lambda rows: pandas.to_datetime(rows.date))
    for orient in ["records", "columns", "index", "split", "table"]:
        frame.to_json(OUT / f"pandas-{orient}.json", orient=orient, date_format="iso", indent=1)
    attributes = [("id", "STRING"), ("date", "STRING"), ("text", "STRING"), ("kind", ["03", "Sport"])]
    data = [[row.id, str(row.date), row.text, row.label] for row in ROWS]
    (OUT / "weka.arff").write_text(arff.dumps({"relation": "news", "attributes": attributes, "data": data}))


def write_bibliographies() -> None:
    references = [
        {"type_of_reference": "JOUR", "id": row.id, "title": row.text, "year": str(row.date.year)}
        | {"date": f"{row.date:%Y/%m/%d}/", "keywords": [row.label], "authors": ["Doe, J.", "Roe, R."]}
        for row in ROWS
    ]
    (OUT / "rispy.ris").write_text(rispy.dumps(references))

    library = bibtexparser.bibdatabase.BibDatabase()
    library.entries = [
        {"ENTRYTYPE": "article", "ID": row.id, "date": str(row.date), "keywords": row.label}
        | {"title": bibtexparser.latexenc.string_to_latex(row.text.replace("'", "\0").replace('"', "\1"))
           .replace("\0", "'").replace("\1", '"')}
        for row in ROWS
    ]
    (OUT / "bibtexparser.bib").write_text(bibtexparser.dumps(library))

    def medline(row: Row) -> str:
        title = textwrap.fill(row.text, 36, initial_indent="TI  - ", subsequent_indent=" " * 6)
        return f"PMID- {row.id}\nOWN - NLM\nDP  - {row.date:%Y %b %d}\n{title}\nOT  - {row.label}\n"

    (OUT / "pubmed.txt").write_text("\n".join(map(medline, ROWS)))
    articles = "".join(
        f"<PubmedArticle><MedlineCitation><PMID>{row.id}</PMID><Article><Journal><JournalIssue><PubDate>"
        f"{row.date:<Year>%Y</Year><Month>%b</Month><Day>%d</Day>}</PubDate></JournalIssue></Journal>"
        f"<ArticleTitle>{escaped(row)}</ArticleTitle></Article><KeywordList><Keyword>{row.label}</Keyword>"
        "</KeywordList></MedlineCitation></PubmedArticle>\n"
        for row in ROWS
    )
    (OUT / "pubmed.xml").write_text(f'<?xml version="1.0"?>\n<PubmedArticleSet>\n{articles}</PubmedArticleSet>\n')


def escaped(row: Row) -> str:
    first, rest = row.text.replace("&", "&amp;").split(" ", 1)
    return f"<i>{first}</i> {rest}"


def page(row: Row) -> bytes:
    head = f'<meta charset="utf-8"><meta name="created" content="{row.date}T09:00:00"><style>p {{}}</style>'
    return f"<!DOCTYPE html><html><head>{head}</head><body><p>{escaped(row)}</p></body></html>".encode()


def pdf(*pages: str | None, created: date | None = None, password: str | None = None) -> bytes:
    """A page of `None` is a scan."""
    drawn, written = io.BytesIO(), io.BytesIO()
    canvas = Canvas(drawn)
    for text in pages:
        if text is None:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 72, 600)
        for place, line in enumerate(textwrap.wrap(text or "", 30)):
            canvas.drawString(72, 720 - 14 * place, line)
        canvas.showPage()
    canvas.save()
    writer = pypdf.PdfWriter(clone_from=drawn)
    writer.metadata = {"/CreationDate": f"D:{created:%Y%m%d}233000-08'00'"} if created else None
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(written)
    return written.getvalue()


def mail(day: date, text: str, subject: str = "") -> EmailMessage:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "Ana <ana@example.org>", "bo@example.org", subject
    # In UTC this is already the next day.
    message["Date"] = format_datetime(datetime(*day.timetuple()[:3], 23, 30, tzinfo=timezone(timedelta(hours=-8))))
    message.set_content(text, charset="windows-1252", cte="quoted-printable")
    return message


def mbox(messages: list[EmailMessage]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        box = mailbox.mbox(Path(folder, "box"))
        for message in messages:
            box.add(message)
        box.close()
        return Path(folder, "box").read_bytes()


def outlook(row: Row, attachment: bytes | None = None) -> bytes:
    writer, written = OleWriter(), io.BytesIO()
    seconds = (datetime(*row.date.timetuple()[:3], 12, tzinfo=UTC) - datetime(1601, 1, 1, tzinfo=UTC)).total_seconds()
    writer.addEntry("__properties_version1.0", bytes(32) + struct.pack("<IIQ", 0x00390040, 6, int(seconds) * 10**7))
    writer.addEntry("__substg1.0_1000001F", row.text.encode("utf-16-le"))
    if attachment:
        writer.addEntry("__attach_version1.0_#00000000/__substg1.0_37010102", attachment)
        writer.addEntry("__attach_version1.0_#00000000/__substg1.0_3707001F", "note.txt".encode("utf-16-le"))
    writer.write(written)
    return written.getvalue()


def write_folders() -> None:
    def folder(name: str, file: str, contents: Callable[[Row], bytes]) -> None:
        write_zip(f"{name}.zip", {f"news/{row.label}/{file.format(row)}": contents(row) for row in ROWS})

    folder("text", "{0.id}_{0.date:%d.%m.%Y}.txt", lambda row: row.text.encode("utf-16"))
    folder("markdown", "{0.id}.md", lambda row: f"---\ndate: {row.date}\n---\n\n**{row.text}**\n".encode())
    folder("html", "{0.id}.html", page)
    folder("docx", "{0.id}.docx", lambda row: converted(page(row), "html", "docx:MS Word 2007 XML"))
    folder("odt", "{0.id}.odt", lambda row: converted(page(row), "html", "odt:writer8"))
    folder("libreoffice-pdf", "{0.id} {0.date:%B %d, %Y}.pdf", lambda row: converted(converted(page(row), "html", "docx:MS Word 2007 XML"), "docx", "pdf"))
    folder("reportlab-pdf", "{0.id}.pdf", lambda row: pdf(row.text, created=row.date, password=""))
    folder("eml", "{0.id}.eml", lambda row: bytes(mail(row.date, row.text)))
    folder("outlook", "{0.id}.msg", outlook)
    boxes = {row.label: [mail(one.date, one.text) for one in ROWS if one.label == row.label] for row in ROWS}
    write_zip("mbox.zip", {f"{label}.mbox": mbox(messages) for label, messages in boxes.items()})


def write_private_files() -> None:
    first = mail(date(2001, 3, 5), "The audit starts tomorrow.\nFrom now on, keep every receipt.", "Audit")
    report = pdf("The findings", None, "The ledger was closed on 9 March 2001")
    first.add_attachment(report, "application", "pdf", filename="report.pdf")
    first.add_attachment(b"item,cost\nink,3\n", "text", "csv", filename="costs.csv")
    quoted = "On Mon, 5 Mar 2001 at 23:30, Ana <ana@example.org>\nwrote:\n> The audit starts tomorrow, in Zanzibar."
    reply = mail(date(2001, 3, 20), f"It ended yesterday.\n\n{quoted}", "Re: Audit")
    reply.add_attachment(mail(date(2001, 2, 1), "An older matter."))
    picture = io.BytesIO()
    Image.new("L", (8, 8)).save(picture, "PNG")
    files = {
        "inbox.mbox": mbox([first, reply]),
        "saved.msg": outlook(ROWS[2], b"A short note"),
        "letter.txt": b"Lisboa, 3 de abril de 2001\n\nCara Ana,",
        "scan.pdf": pdf(None),
        "locked.pdf": pdf("Secret", password="secret"),
        "cut.docx": converted(page(ROWS[0]), "html", "docx:MS Word 2007 XML")[:900],
        "photo.png": picture.getvalue(),
        "__MACOSX/._letter.txt": bytes(40),
    }
    write_zip("private.zip", files)


if __name__ == "__main__":
    OUT.mkdir(exist_ok=True)
    write_workbooks()
    write_tables()
    write_bibliographies()
    write_folders()
    write_private_files()
