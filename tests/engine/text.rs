use tidemark::text::{Language, Weigher, Weighting};

use crate::support::*;

#[test]
fn each_language_is_detected_stopped_and_stemmed() {
    let cases = [
        (
            Language::English,
            "The rivers of the north flooded the villages, and the river is still rising this morning",
            "rivers",
            "the",
        ),
        (
            Language::Spanish,
            "Los ríos del norte inundaron los pueblos, y el pueblo sigue aislado desde la madrugada de ayer",
            "pueblos",
            "los",
        ),
        (
            Language::Portuguese,
            "As cidades do norte não têm água, e a cidade continua sem informações sobre a situação",
            "cidades",
            "do",
        ),
        (
            Language::French,
            "Les rivières du nord ont inondé les villages, et la rivière monte encore depuis ce matin",
            "rivières",
            "les",
        ),
        (
            Language::German,
            "Die Kinder aus dem Norden spielen am Wasser, und das Kind ist seit heute Morgen nicht zurück",
            "kinder",
            "die",
        ),
    ];
    for (language, text, repeated, stop_word) in cases {
        let collection = collection(format!("id\ttext\n1\t{text}\n"));
        assert_eq!(collection.language, language);
        let count = |word: &str| {
            collection
                .dataset
                .terms(0)
                .iter()
                .find(|&(term, _)| collection.spellings[term] == word)
                .map(|found| found.1)
        };
        assert_eq!((count(repeated), count(stop_word)), (Some(2), None), "{language}");
    }
}

#[test]
fn weights_are_fitted_on_the_training_documents_alone() {
    let dataset =
        open_verbatim("id,text\n1,a b\n2,a\n3,a a b unseen\n").collection().unwrap().dataset.clone();
    let vector = |weighting| {
        Weigher::fit(weighting, dataset.term_count, dataset.counts.rows().take(2))
            .vectors(dataset.counts.rows())
            .row(2)
            .values
            .to_vec()
    };
    let unit = |a: f64, b: f64| [a / a.hypot(b), b / a.hypot(b)];
    assert_close(&vector(Weighting::Tf), &unit(2.0, 1.0), 1e-6);
    assert_close(&vector(Weighting::TfIdf), &unit(1.0 + 2f64.ln(), 1.0 + 1.5f64.ln()), 1e-6);
}
