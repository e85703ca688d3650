// Puts a test's own documents into the forms in which users have them.
import { gzipSync } from "node:zlib";

/** @param {number} width @param {number[]} values */
function numbers(width, ...values) {
  const bytes = Buffer.alloc(width * values.length);
  values.forEach((value, place) => bytes.writeUIntLE(value, width * place, width));
  return bytes;
}

/** @param {Record<string, string | Buffer>} files */
export function zip(files) {
  /** @type {Buffer[][]} */
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, contents] of Object.entries(files)) {
    // A gzip member holds all that an entry needs: the deflated bytes, their checksum and their size.
    const [name, member] = [Buffer.from(path), gzipSync(contents)];
    const [packed, checksum, size] = [member.subarray(10, -8), member.subarray(-8, -4), member.subarray(-4)];
    const header = Buffer.concat([numbers(2, 20, 0, 8, 0, 33), checksum, numbers(4, packed.length), size, numbers(2, name.length, 0)]);
    directory.push(Buffer.concat([numbers(4, 0x02014b50), numbers(2, 20), header, numbers(2, 0, 0, 0), numbers(4, 0, offset), name]));
    entries.push(Buffer.concat([numbers(4, 0x04034b50), header, name, packed]));
    offset += entries[entries.length - 1].length;
  }
  const listing = Buffer.concat(directory);
  const end = [numbers(4, 0x06054b50), numbers(2, 0, 0, entries.length, entries.length), numbers(4, listing.length, offset), numbers(2, 0)];
  return Buffer.concat([...entries, listing, ...end]);
}

/** One sheet, in which numbers are numbers and strings are text. @param {(string | number)[][]} rows */
export function workbook(rows) {
  const schemas = "http://schemas.openxmlformats.org";
  const [main, kinds] = [`${schemas}/spreadsheetml/2006/main`, `${schemas}/officeDocument/2006/relationships`];
  /** @param {string} kind @param {string} target */
  const relation = (kind, target) => `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="rId1" Type="${kinds}/${kind}" Target="${target}"/></Relationships>`;
  /** @param {string | number} value */
  const cell = (value) => (typeof value === "number" ? `<c><v>${value}</v></c>` : `<c t="inlineStr"><is><t>${value}</t></is></c>`);
  return zip({
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"/>`,
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": `<workbook xmlns="${main}" xmlns:r="${kinds}"><sheets><sheet name="Data" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relation("worksheet", "worksheets/sheet1.xml"),
    "xl/worksheets/sheet1.xml": `<worksheet xmlns="${main}"><sheetData>${rows.map((row) => `<row>${row.map(cell).join("")}</row>`).join("")}</sheetData></worksheet>`,
  });
}

/** One page of plain ASCII lines. `created` is a day such as 20210301. @param {string[]} lines @param {string} [created] */
export function pdf(lines, created) {
  const text = `BT /F 10 Tf 12 TL 40 800 Td ${lines.map((line) => `(${line}) '`).join(" ")} ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    `<</Length ${text.length}>>\nstream\n${text}\nendstream`,
    created ? `<</CreationDate(D:${created}120000Z)>>` : "<<>>",
  ];
  let [file, index] = ["%PDF-1.4\n", "xref\n0 6\n0000000000 65535 f \n"];
  for (const [place, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${place + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${index}trailer\n<</Size 6/Root 1 0 R/Info 5 0 R>>\nstartxref\n${file.length}\n%%EOF\n`;
}

/** @param {string} day @param {string} subject @param {string} body */
export function mail(day, subject, body) {
  return `From: desk@example.org\nDate: ${new Date(day).toUTCString()}\nSubject: ${subject}\n\n${body}\n`;
}

/** @param {{ year: string | number, title: string, journal: string }[]} records */
export function pubMed(records) {
  return records.map(({ year, title, journal }, place) => `PMID- ${place + 1}\nDP  - ${year}\nTI  - ${title}\nJT  - ${journal}\n`).join("\n");
}
