//! A chart as SVG, and where its marks fell.

use std::collections::BTreeMap;
use std::error::Error;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::backend::{CHARACTER_WIDTH, Svg};
use super::{ChartSpec, Colour, Shape, heat};

const FONT: &str = "system-ui, sans-serif";
pub const FONT_PIXELS: f64 = 12.0;
const LINE_HEIGHT: i32 = 20;

/// With fewer pixels than this for each point, a line has no dots.
const DOT_SPACING: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub struct Mark {
    pub series: usize,
    pub x: i32,
    pub value: f64,
    pub left: i32,
    /// The same for a point on a line.
    pub top: i32,
    pub bottom: i32,
}

#[derive(Default, PartialEq)]
pub struct Drawing {
    pub svg: String,
    pub size: (u32, u32),
    /// By x, and then by series.
    pub marks: Vec<Mark>,
}

pub type Area<'a> = DrawingArea<Svg<'a>, Shift>;

pub fn text(pixels: f64, colour: Colour) -> TextStyle<'static> {
    // plotters' SVG backend divides sizes by this.
    (FONT, pixels * 1.24).into_font().color(&colour.rgb())
}

pub fn text_width(text: &str) -> u32 {
    (text.chars().count() as f64 * CHARACTER_WIDTH * FONT_PIXELS) as u32
}

/// A chart that is to `stand_alone`, in a file, gets a background, its title and a legend.
pub fn draw(spec: &ChartSpec, hidden: &[usize], width: u32, stand_alone: bool) -> Drawing {
    let shown: Vec<usize> =
        (0..spec.series.len()).filter(|series| spec.has_legend() && !hidden.contains(series)).collect();
    let heading =
        if stand_alone { (2 + shown.len().div_ceil(3) as u32) * LINE_HEIGHT as u32 + 12 } else { 0 };
    let is_heat = spec.shape == Shape::Heat;
    let size = (width, heading + if is_heat { heat::height(spec) } else { (width * 2 / 5).clamp(240, 340) });
    let mut svg = String::new();
    let marks = {
        let root = Svg(SVGBackend::with_string(&mut svg, size)).into_drawing_area();
        let drawn = if stand_alone { draw_heading(&root, spec, &shown) } else { Ok(()) };
        let side = if stand_alone { 16 } else { 0 };
        let area = root.margin(heading, side / 2, side, side);
        drawn
            .and_then(
                |()| if is_heat { heat::draw_heat(&area, spec) } else { draw_plot(&area, spec, &shown) },
            )
            .expect("drawing to a string does not fail")
    };
    Drawing { svg, size, marks }
}

fn draw_heading(root: &Area, spec: &ChartSpec, shown: &[usize]) -> Result<(), Box<dyn Error>> {
    root.fill(&Colour::Paper.rgb())?;
    // XML has no way to write most control characters.
    let printable =
        |name: &str, most: usize| -> String { name.chars().filter(|c| !c.is_control()).take(most).collect() };
    root.draw_text(&printable(&spec.title, 110), &text(16.0, Colour::Ink), (16, 14))?;
    let column_width = (root.dim_in_pixel().0 as i32 - 32) / 3;
    for (series, place) in shown.iter().map(|&series| &spec.series[series]).zip(0..) {
        let (left, top) = (16 + place % 3 * column_width, (2 + place / 3) * LINE_HEIGHT + 4);
        root.draw(&Rectangle::new([(left, top), (left + 10, top + 10)], series.colour.rgb().filled()))?;
        root.draw_text(&printable(&series.name, 44), &text(FONT_PIXELS, Colour::SoftInk), (left + 16, top))?;
    }
    Ok(())
}

fn draw_plot(area: &Area, spec: &ChartSpec, shown: &[usize]) -> Result<Vec<Mark>, Box<dyn Error>> {
    // Each point with the heights it runs between.
    let mut stacks: BTreeMap<i32, f64> = BTreeMap::new();
    let mut spans: Vec<(usize, i32, f64, f64, f64)> = Vec::new();
    for &series in shown {
        for &(x, value) in spec.series[series].points.iter().filter(|point| point.1.is_finite()) {
            let stack = stacks.entry(x).or_default();
            let (low, high) =
                if spec.shape == Shape::Lines { (value, value) } else { (*stack, *stack + value) };
            *stack = high;
            spans.push((series, x, value, low, high));
        }
    }
    let (first, last) =
        (stacks.keys().next().copied().unwrap_or(0), stacks.keys().last().copied().unwrap_or(0));
    let highest = spans.iter().map(|span| span.4).reduce(f64::max).unwrap_or(1.0);
    let lowest =
        if spec.from_zero { 0.0 } else { spans.iter().map(|span| span.3).reduce(f64::min).unwrap_or(0.0) };
    let slack = if highest > lowest { (highest - lowest) * 0.06 } else { 1.0 };
    let x_slack = (f64::from(last - first) * 0.01).max(0.55);

    let x_width = text_width(&(spec.x_label)(first)).max(text_width(&(spec.x_label)(last)));
    let mut chart = ChartBuilder::on(area)
        .margin_top(26)
        .margin_right(x_width / 2)
        .x_label_area_size(42)
        .y_label_area_size((text_width(&(spec.y_label)((highest + slack).ceil())) + 12).max(x_width / 2))
        .build_cartesian_2d(
            f64::from(first) - x_slack..f64::from(last) + x_slack,
            (lowest - slack).max(0.0)..highest + slack,
        )?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(Colour::Rule.rgb())
        .axis_style(TRANSPARENT)
        .set_all_tick_mark_size(4)
        .label_style(text(FONT_PIXELS, Colour::SoftInk))
        .x_labels(0)
        .y_labels(6)
        .y_label_formatter(&|y| (spec.y_label)(*y))
        .x_desc(&spec.x_title)
        .draw()?;
    let step =
        label_step(last - first, spec.x_cycle, (area.dim_in_pixel().0 / (x_width + 36)).clamp(2, 12) as i32);
    let centred = text(FONT_PIXELS, Colour::SoftInk).pos(Pos::new(HPos::Center, VPos::Top));
    let ((origin_x, origin_y), foot) = (area.get_base_pixel(), chart.plotting_area().get_pixel_range().1.end);
    let mut free_from = i32::MIN;
    for x in (first..=last).filter(|x| x.rem_euclid(step) == 0) {
        let (label, centre) = ((spec.x_label)(x), chart.backend_coord(&(x.into(), 0.0)).0 - origin_x);
        let half = text_width(&label) as i32 / 2;
        if centre - half >= free_from {
            area.draw_text(&label, &centred, (centre, foot + 8 - origin_y))?;
            free_from = centre + half + 4;
        }
    }
    area.draw_text(spec.y_title, &text(FONT_PIXELS, Colour::SoftInk), (0, 4))?;

    // Backwards, so that the first series lies on top.
    for spans in spans.chunk_by(|one, other| one.0 == other.0).rev() {
        let colour = spec.series[spans[0].0].colour.rgb();
        let points = spans.iter().map(|&(_, x, _, low, high)| (f64::from(x), low, high));
        if spec.shape == Shape::Lines {
            let radius = if spans.len() as u32 * DOT_SPACING > area.dim_in_pixel().0 { 0 } else { 3 };
            chart.draw_series(
                LineSeries::new(points.map(|(x, y, _)| (x, y)), colour.filled().stroke_width(2))
                    .point_size(radius),
            )?;
        } else {
            chart.draw_series(points.map(|(x, low, high)| {
                Rectangle::new([(x - 0.42, low), (x + 0.42, high)], colour.filled())
            }))?;
        }
    }
    let marks = spans.iter().map(|&(series, x, value, low, high)| {
        let ((left, top), (_, bottom)) =
            (chart.backend_coord(&(x.into(), high)), chart.backend_coord(&(x.into(), low)));
        Mark { series, x, value, left, top, bottom }
    });
    let mut marks: Vec<Mark> = marks.collect();
    marks.sort_by_key(|mark| mark.x);
    Ok(marks)
}

/// The smallest round step that gives at most so many labels.
fn label_step(span: i32, cycle: i32, most: i32) -> i32 {
    let divisors = (1..cycle).filter(|step| cycle % step == 0);
    let multiples = (0..7).flat_map(|power| [1, 2, 5].map(|digit| cycle * digit * 10i32.pow(power)));
    divisors.chain(multiples).find(|step| span / step < most).unwrap_or(i32::MAX)
}
