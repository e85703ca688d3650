// The same documents, opened from each kind of file.
import { readFileSync, writeFileSync } from "node:fs";
import { mail, pdf, pubMed, workbook, zip } from "../tests/browser/forms.js";
import { documentsOf } from "./documents.js";
import { stepwise, tidemark } from "./measure.js";
import { go, open } from "./page.js";

/** A plain zip file holds no more. */
const MOST_DOCUMENTS = 65_000;

/** @typedef {{ date: string, label: string, text: string }} Document */

/** @param {Document[]} documents */
function formsOf(documents) {
  const lines = (/** @type {(document: Document, place: number) => string} */ write) => documents.map(write).join("\n");
  const folder = (/** @type {string} */ extension, /** @type {(document: Document) => string | Buffer} */ write) =>
    zip(Object.fromEntries(documents.map((document, place) => [`${document.label}/${document.date} n${place}.${extension}`, write(document)])));
  const rows = documents.map(({ date, label, text }) => [date, label, text]);
  return {
    csv: `date,label,text\n${rows.map((cells) => `"${cells.join('","')}"`).join("\n")}`,
    jsonl: lines((document) => JSON.stringify(document)),
    json: JSON.stringify(documents),
    xlsx: workbook([["date", "label", "text"], ...rows]),
    arff: `@relation r\n@attribute date string\n@attribute label string\n@attribute text string\n@data\n${rows.map((cells) => `'${cells.join("','")}'`).join("\n")}`,
    ris: lines(({ date, label, text }) => `TY  - JOUR\nPY  - ${date.slice(0, 4)}\nJO  - ${label}\nTI  - ${text}\nER  - \n`),
    bib: lines(({ date, label, text }, place) => `@article{n${place}, year={${date.slice(0, 4)}}, journal={${label}}, title={${text}}}`),
    nbib: pubMed(documents.map(({ date, label, text }) => ({ year: date.slice(0, 4), title: text, journal: label }))),
    xml: `<?xml version="1.0"?><PubmedArticleSet>${lines(({ date, label, text }) => `<PubmedArticle><MedlineCitation><Article><Journal><JournalIssue><PubDate><Year>${date.slice(0, 4)}</Year></PubDate></JournalIssue><Title>${label}</Title></Journal><ArticleTitle>${text}</ArticleTitle></Article></MedlineCitation></PubmedArticle>`)}</PubmedArticleSet>`,
    mbox: lines(({ date, label, text }) => `From desk@example.org Mon Jan  1 00:00:00 2001\n${mail(date, label, text)}`),
    "txt.zip": folder("txt", ({ text }) => text),
    "md.zip": folder("md", ({ label, text }) => `# ${label}\n\n${text}`),
    "html.zip": folder("html", ({ text }) => `<!doctype html><html><body><p>${text}</p></body></html>`),
    "docx.zip": folder("docx", ({ text }) => zip({ "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>` })),
    "odt.zip": folder("odt", ({ text }) => zip({ "content.xml": `<office:document-content><office:body><office:text><text:p>${text}</text:p></office:text></office:body></office:document-content>` })),
    "pdf.zip": folder("pdf", ({ text }) => pdf(text.match(/.{1,100}(\s|$)/g) ?? [])),
  };
}

/** @param {string} list @param {(file: string) => unknown} read */
function eachForm(list, read) {
  const files = readFileSync(list, "utf8").split("\n");
  return stepwise(Object.fromEntries(files.map((file) => [file.replace(/^[^.]*\./, ""), () => read(file)])));
}

/** @type {Record<string, import("./bench.js").Row>} */
export const importerRows = {
  importers: {
    async prepare(corpus) {
      // Letters, digits and stops need no escaping in any format.
      const plain = (/** @type {string} */ text) => text.replace(/[^A-Za-z0-9.,-]+/g, " ");
      const documents = documentsOf(corpus).slice(0, MOST_DOCUMENTS).map(({ date, label, text }) => ({ date, label: plain(label), text: plain(text) }));
      const files = Object.entries(formsOf(documents)).map(([extension, contents]) => {
        writeFileSync(`target/bench/documents.${extension}`, contents);
        return `target/bench/documents.${extension}`;
      });
      writeFileSync("target/bench/forms.txt", files.join("\n"));
      return "target/bench/forms.txt";
    },
    browser: (page, list) => eachForm(list, (file) => go(page, "", "#choose-files").then(() => open(page, file))),
    commandLine: (list) => eachForm(list, (file) => tidemark("inspect", file)),
  },
};
