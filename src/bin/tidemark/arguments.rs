use std::fmt::Display;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use strum::VariantArray;
use tidemark::classify::{FactorShape, Method};
use tidemark::drift::{FactorForm, FactorOptions};
use tidemark::evaluate::Protocol;
use tidemark::export::ExpressionFormat;
use tidemark::extract::EventOptions;
use tidemark::import::{ColumnChoices, DateOrder};
use tidemark::project::{Amend, DateSource, Dating, Flaw, Group, Settings};
use tidemark::simulate::Simulation;
use tidemark::text::{Language, TextOptions, Weighting};
use tidemark::time::Unit;

/// Time-aware classification of dated documents. Reads tables, documents, mail and bibliographies, singly, in folders or in zip files.
#[derive(Parser)]
#[command(version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print how the files are read and what they hold, as JSON
    Inspect {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Print each document's time expressions and event time
    Extract {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// JSON Lines, CSV, the TIMEX markup of Llidó et al., or TimeML
        #[arg(long, default_value_t, value_parser = one_of::<ExpressionFormat>())]
        format: ExpressionFormat,
        #[command(flatten)]
        reading: Reading,
    },
    /// Print the temporal adjustment factor by distance, as JSON
    Factor {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The date from which the popularity of moments is seen [default: the middle moment]
        #[arg(long, value_name = "DATE")]
        reference: Option<String>,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        time: Time,
    },
    /// Print how the classes and their words changed, and how fast a model ages, as JSON
    Drift(crate::drift::DriftArguments),
    /// Test classifiers on held-out documents and print the tables
    Evaluate {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Test only this method; may be repeated [default: all but auto]
        #[arg(long = "method", value_name = "METHOD", value_parser = one_of::<Method>())]
        methods: Vec<Method>,
        /// Random folds, or training on the past and testing on what follows
        #[arg(long, default_value_t, value_parser = one_of::<Protocol>())]
        protocol: Protocol,
        /// The number of folds
        #[arg(long, default_value_t = Settings::default().folds)]
        folds: usize,
        /// Print every figure as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        model: Model,
    },
    /// Label documents and print their rows as CSV
    Label {
        /// Labelled documents; may be repeated
        #[arg(long, required = true, value_name = "FILE")]
        train: Vec<PathBuf>,
        /// The documents to label [default: the unlabelled rows of the training files]
        #[arg(long, value_name = "FILE")]
        input: Option<PathBuf>,
        /// The classifier; auto picks and tunes one by validation
        #[arg(long, default_value_t, value_parser = one_of::<Method>())]
        method: Method,
        #[command(flatten)]
        review: crate::label::ReviewArguments,
        #[command(flatten)]
        extras: crate::models::ModelArguments,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        model: Model,
    },
    /// Group documents into events and print their rows as CSV
    Events(crate::events::Events),
    /// Search by words and time, and print the hits as JSON Lines, best first
    Search(crate::search::Query),
    /// Label documents with a saved model and print their rows as CSV
    Apply(crate::models::ApplyArguments),
    /// Print the given labels that are probably wrong, the surest first, as JSON Lines
    Suspects {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The seed of folds and training
        #[arg(long, default_value_t = Settings::default().seed)]
        seed: u32,
        #[command(flatten)]
        reading: Reading,
    },
    /// Print a project file that holds the documents and these settings
    Save {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        model: Model,
    },
    /// Print a simulated collection as CSV
    Simulate(Simulator),
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// The column of text; repeat to join several [default: guessed]
    #[arg(long, value_name = "NAME")]
    text_column: Vec<String>,
    /// The column of dates, or "" for none [default: guessed]
    #[arg(long, value_name = "NAME")]
    date_column: Option<String>,
    /// The column of labels, or "" for none [default: guessed]
    #[arg(long, value_name = "NAME")]
    label_column: Option<String>,
    /// The column of ids, or "" for none [default: guessed]
    #[arg(long, value_name = "NAME")]
    id_column: Option<String>,
    /// The sheet of a workbook; may be repeated [default: the fullest, and those with its columns]
    #[arg(long = "sheet", value_name = "NAME")]
    sheets: Vec<String>,
    /// Leave out these documents; may be repeated
    #[arg(long, value_name = "WHICH", value_parser = one_of::<Flaw>())]
    exclude: Vec<Flaw>,
    /// Merge the classes with fewer documents than this into one named Other
    #[arg(long, value_name = "SIZE")]
    merge_rare: Option<u32>,
    /// How to read 01/02/03 [default: told from the column]
    #[arg(long, value_name = "ORDER", value_parser = one_of::<DateOrder>())]
    pub date_order: Option<DateOrder>,
    /// The language of the stop words and stems [default: detected]
    #[arg(long, ignore_case = true, value_parser = language())]
    language: Option<Language>,
    /// Keep common words such as "the"
    #[arg(long)]
    keep_stop_words: bool,
    /// Keep words whole
    #[arg(long)]
    no_stemming: bool,
    #[command(flatten)]
    pub dates: DatesInText,
}

#[derive(Args)]
#[command(next_help_heading = "Dates in the text")]
pub struct DatesInText {
    /// Where a document's moment comes from
    #[arg(long, value_name = "SOURCE", default_value_t, value_parser = one_of::<DateSource>())]
    dates_from: DateSource,
    /// How to read 04/09/1999 in a text [default: by the evidence in the texts, else their language]
    #[arg(long, value_name = "ORDER", value_parser = ["day-first", "month-first"])]
    text_date_order: Option<String>,
    /// The fewest mentions that make an event time
    #[arg(long, default_value_t = EventOptions::default().threshold)]
    threshold: u32,
    /// The most days between neighbouring dates of one event
    #[arg(long, default_value_t = EventOptions::default().gap)]
    gap: u32,
    /// The most days between an event time and publication
    #[arg(long, default_value_t = EventOptions::default().max_distance)]
    maxdist: u32,
}

#[derive(Args)]
#[command(next_help_heading = "Time")]
pub struct Time {
    /// The length of a moment [default: chosen from the dates]
    #[arg(long, value_parser = one_of::<Unit>())]
    unit: Option<Unit>,
    /// The dominance that a stable term must exceed, from 0.5 to 0.99
    #[arg(long, default_value_t = FactorOptions::default().alpha)]
    alpha: f64,
    /// The form of the factor
    #[arg(long, value_name = "FORM", default_value_t, value_parser = one_of::<FactorForm>())]
    factor: FactorForm,
    /// What Rocchio and KNN make of the factor
    #[arg(long, value_name = "SHAPE", default_value_t, value_parser = one_of::<FactorShape>())]
    factor_shape: FactorShape,
}

#[derive(Args)]
#[command(next_help_heading = "Model")]
pub struct Model {
    /// The weight of a term in a document
    #[arg(long, default_value_t, value_parser = one_of::<Weighting>())]
    weighting: Weighting,
    /// KNN's number of neighbours [default: the best of 30, 50, 100, 150 and 200 in validation]
    #[arg(long, short)]
    k: Option<usize>,
    /// The seed of folds, validation and training
    #[arg(long, default_value_t = Settings::default().seed)]
    seed: u32,
    #[command(flatten)]
    time: Time,
}

#[derive(Args)]
pub struct Simulator {
    /// The number of documents
    #[arg(long, default_value_t = Simulation::default().documents)]
    documents: usize,
    /// About how many words each has
    #[arg(long, default_value_t = Simulation::default().words)]
    words: usize,
    /// How far the classes' shares move, from 0 to 1
    #[arg(long, default_value_t = Simulation::default().class_drift)]
    class_drift: f64,
    /// How fast terms change class, from 0 to 1
    #[arg(long, default_value_t = Simulation::default().term_drift)]
    term_drift: f64,
    /// How far classes grow alike, from 0 to 1
    #[arg(long, default_value_t = Simulation::default().similarity_drift)]
    similarity_drift: f64,
    /// The same seed gives the same documents
    #[arg(long, default_value_t = Simulation::default().seed)]
    seed: u32,
}

pub fn one_of<T: VariantArray + Display + Copy + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let parser = PossibleValuesParser::new(T::VARIANTS.iter().map(T::to_string));
    parser.try_map(|name| {
        T::VARIANTS.iter().copied().find(|variant| variant.to_string() == name).ok_or("unknown name")
    })
}

fn language() -> impl TypedValueParser<Value = Language> {
    let value = |language: Language| PossibleValue::new(language.code()).alias(language.to_string());
    let parser = PossibleValuesParser::new(Language::VARIANTS.iter().copied().map(value));
    parser.try_map(move |name| {
        Language::VARIANTS
            .iter()
            .copied()
            .find(|&language| value(language).matches(&name, true))
            .ok_or("unknown language")
    })
}

impl Reading {
    pub fn columns(&self) -> ColumnChoices {
        ColumnChoices {
            text: self.text_column.clone(),
            date: self.date_column.clone(),
            label: self.label_column.clone(),
            id: self.id_column.clone(),
            date_order: self.date_order,
            sheets: self.sheets.clone(),
        }
    }

    pub fn amendments(&self) -> impl Iterator<Item = Amend> {
        let exclusions = self.exclude.iter().map(|&flaw| Amend::Exclude(Group::Flawed(flaw)));
        exclusions.chain(self.merge_rare.map(|size| Amend::Merge(Group::RareClasses(size), "Other".into())))
    }

    pub fn text(&self) -> TextOptions {
        TextOptions {
            language: self.language,
            drop_stop_words: !self.keep_stop_words,
            stem: !self.no_stemming,
        }
    }
}

impl DatesInText {
    pub fn dating(&self) -> Dating {
        Dating {
            source: self.dates_from,
            day_first: self.text_date_order.as_ref().map(|order| order == "day-first"),
            event: EventOptions { threshold: self.threshold, gap: self.gap, max_distance: self.maxdist },
        }
    }
}

impl Time {
    pub fn settings(&self) -> Settings {
        Settings {
            unit: self.unit,
            factor: FactorOptions { form: self.factor, alpha: self.alpha },
            shape: self.factor_shape,
            ..Settings::default()
        }
    }
}

impl Model {
    pub fn settings(&self) -> Settings {
        Settings { weighting: self.weighting, k: self.k, seed: self.seed, ..self.time.settings() }
    }
}

impl Simulator {
    pub fn simulation(&self) -> Simulation {
        let &Self { documents, words, class_drift, term_drift, similarity_drift, seed } = self;
        Simulation { documents, words, class_drift, term_drift, similarity_drift, seed }
    }
}
