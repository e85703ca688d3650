use gloo::file::{Blob, ObjectUrl};
use gloo::utils::document;
use tidemark::export::{CsvOptions, CsvWriter};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

use super::ChartSpec;
use super::draw::{Drawing, draw};
use crate::download::{save, save_url};

const WIDTH: u32 = 960;
const SVG: &str = "image/svg+xml";

pub fn csv(spec: &ChartSpec, _: &[usize]) {
    let mut writer = CsvWriter::new(CsvOptions::FOR_SPREADSHEETS);
    let rows = spec.xs().into_iter().map(|x| spec.row(x, |value| value.to_string()));
    [spec.header()].into_iter().chain(rows).for_each(|row| writer.row(row.iter().map(String::as_str)));
    save(&format!("{}.csv", spec.file_stem), "text/csv", &writer.finish());
}

pub fn svg(spec: &ChartSpec, hidden: &[usize]) {
    save(&format!("{}.svg", spec.file_stem), SVG, draw(spec, hidden, WIDTH, true).svg.as_bytes());
}

pub fn png(spec: &ChartSpec, hidden: &[usize]) {
    let (name, drawing) = (format!("{}.png", spec.file_stem), draw(spec, hidden, WIDTH, true));
    leptos::task::spawn_local(async move {
        match rasterise(drawing).await {
            Ok(url) => save_url(&name, &url),
            Err(_) => drop(
                gloo::utils::window()
                    .alert_with_message("This browser could not make a PNG. The SVG holds the same chart."),
            ),
        }
    });
}

/// At twice the size, for print and for sharp screens.
async fn rasterise(drawing: Drawing) -> Result<String, JsValue> {
    let url = ObjectUrl::from(Blob::new_with_options(drawing.svg.as_str(), Some(SVG)));
    let image = HtmlImageElement::new()?;
    image.set_src(&url);
    wasm_bindgen_futures::JsFuture::from(image.decode()).await?;
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(2 * drawing.size.0);
    canvas.set_height(2 * drawing.size.1);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        canvas.width().into(),
        canvas.height().into(),
    )?;
    canvas.to_data_url()
}
