use std::collections::BTreeSet;
use std::sync::Arc;

use tidemark::drift::Era;
use tidemark::time::{Date, Moment, Unit};

use super::Colour;
use crate::format::{capitalised, one_decimal};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Lines,
    StackedBars,
    /// A row of cells for each series.
    Heat,
}

pub struct Series {
    pub name: String,
    pub colour: Colour,
    /// By ascending x.
    pub points: Vec<(i32, f64)>,
}

impl Series {
    pub fn at(&self, x: i32) -> Option<f64> {
        self.points.binary_search_by_key(&x, |point| point.0).ok().map(|place| self.points[place].1)
    }
}

pub struct ChartSpec {
    pub title: String,
    /// The name of its downloads.
    pub file_stem: &'static str,
    pub shape: Shape,
    pub x_title: String,
    pub y_title: &'static str,
    pub x_label: Arc<dyn Fn(i32) -> String + Send + Sync>,
    /// Labels fall on divisors and multiples of this: 12 keeps months in step with years.
    pub x_cycle: i32,
    pub y_label: fn(f64) -> String,
    pub from_zero: bool,
    pub series: Vec<Series>,
    /// The series that start switched off.
    pub hidden: Vec<usize>,
}

impl ChartSpec {
    /// Lines from zero, over plain numbers.
    pub fn lines(x_title: String, series: Vec<Series>) -> Self {
        Self {
            title: String::new(),
            file_stem: "chart",
            shape: Shape::Lines,
            x_title,
            y_title: "",
            x_label: Arc::new(|x| x.to_string()),
            x_cycle: 1,
            y_label: one_decimal,
            from_zero: true,
            series,
            hidden: Vec::new(),
        }
    }

    /// Lines whose x is a moment.
    pub fn over_time(unit: Unit, series: Vec<Series>) -> Self {
        Self {
            x_label: Arc::new(move |x| Date::new(unit, Moment(x)).to_string()),
            x_cycle: match unit {
                Unit::Day => 7,
                Unit::Month => 12,
                Unit::Quarter => 4,
                Unit::Week | Unit::Year | Unit::Decade => 1,
            },
            ..Self::lines(capitalised(unit), series)
        }
    }

    /// Lines whose x is a place among the eras.
    pub fn over_eras(eras: &[Era], series: Vec<Series>) -> Self {
        let names: Vec<String> = eras.iter().map(Era::to_string).collect();
        Self {
            x_label: Arc::new(move |x| names.get(x as usize).cloned().unwrap_or_default()),
            ..Self::lines("Period".into(), series)
        }
    }

    pub(super) fn has_legend(&self) -> bool {
        self.shape != Shape::Heat
    }

    pub fn header(&self) -> Vec<String> {
        [self.x_title.clone()]
            .into_iter()
            .chain(self.series.iter().map(|series| series.name.clone()))
            .collect()
    }

    /// Those of any series, ascending.
    pub fn xs(&self) -> Vec<i32> {
        let points = self.series.iter().flat_map(|series| &series.points);
        points.map(|point| point.0).collect::<BTreeSet<i32>>().into_iter().collect()
    }

    pub fn row(&self, x: i32, show: fn(f64) -> String) -> Vec<String> {
        let values = self.series.iter().map(|series| series.at(x).map(show).unwrap_or_default());
        [(self.x_label)(x)].into_iter().chain(values).collect()
    }
}
