//! The drawn part of a chart, which answers to the pointer and the keyboard.

use std::sync::Arc;

use gloo::events::EventListener;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use leptos::ev::{KeyboardEvent, MouseEvent, PointerEvent};
use leptos::html::Div;
use leptos::prelude::*;

use super::draw::{Drawing, Mark, draw};
use super::{ChartSpec, Shape, heat};
use crate::widgets::swatch;

#[component]
pub fn Plot(
    spec: Arc<ChartSpec>,
    hidden: RwSignal<Vec<usize>>,
    on_pick: Callback<(usize, i32)>,
    brush: Option<RwSignal<Option<(i32, i32)>>>,
    highlight: Option<Signal<Option<(i32, i32)>>>,
) -> impl IntoView {
    let frame = NodeRef::<Div>::new();
    let label =
        format!("{}. Arrow keys move between the points, and Enter opens their documents.", spec.title);
    let own_height = (spec.shape == Shape::Heat).then(|| format!("{}px", heat::height(&spec)));
    let spec = StoredValue::new(spec);
    let width = watch_width(frame);
    let drawing = Memo::new(move |_| {
        let width = width.get();
        if width < 100 { Drawing::default() } else { draw(&spec.read_value(), &hidden.read(), width, false) }
    });
    let active: RwSignal<Option<Mark>> = RwSignal::new(None);

    let point_at = move |event: &MouseEvent| {
        let Some(frame) = frame.get_untracked() else { return };
        let bounds = frame.get_bounding_client_rect();
        let (left, top) = (event.client_x() - bounds.left() as i32, event.client_y() - bounds.top() as i32);
        let distance =
            |mark: &Mark| ((mark.left - left).abs(), (mark.top - top).max(top - mark.bottom).max(0));
        active.set(drawing.read_untracked().marks.iter().copied().min_by_key(distance));
    };
    let pick = move || active.get_untracked().into_iter().for_each(|mark| on_pick.run((mark.series, mark.x)));
    let press = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "Enter" => pick(),
            "Escape" => active.set(None),
            key if key.starts_with("Arrow") => {
                active.set(step(&drawing.read_untracked().marks, active.get_untracked(), key))
            }
            _ => return,
        }
        event.prevent_default();
    };
    let drag_start: RwSignal<Option<i32>> = RwSignal::new(None);
    let dragged = move || {
        drag_start.get().zip(active.get()).map(|(start, mark)| (start.min(mark.x), start.max(mark.x)))
    };
    let start_drag = move |event: PointerEvent| {
        if let Some(frame) = frame.get_untracked().filter(|_| brush.is_some()) {
            frame.set_pointer_capture(event.pointer_id()).ok();
            point_at(&event);
            drag_start.set(active.get_untracked().map(|mark| mark.x));
        }
    };
    let end_drag = move |_| {
        if let (Some(brush), Some(range)) = (brush, untrack(dragged)) {
            brush.set(Some(range));
        }
        drag_start.set(None);
    };
    let band = move || {
        dragged()
            .or_else(|| brush?.get())
            .or_else(|| highlight?.get())
            .and_then(|range| band(&drawing.read(), range))
    };
    view! {
        <div class="plot" class:brushable=brush.is_some() style:height=own_height role="application" tabindex="0" aria-label=label node_ref=frame
            on:pointerdown=start_drag
            on:pointermove=move |event| point_at(&event)
            on:pointerup=end_drag
            on:pointercancel=move |_| drag_start.set(None)
            on:mouseleave=move |_| active.set(None)
            on:blur=move |_| active.set(None)
            on:click=move |event| if brush.is_none() { point_at(&event); pick(); }
            on:keydown=press
        >
            {band}
            // plotters escapes all text that it writes.
            <div aria-hidden="true" inner_html=move || drawing.read().svg.clone()></div>
            <div aria-live="polite">{move || active.get().map(|mark| tooltip(&spec.read_value(), &drawing.read(), mark))}</div>
        </div>
    }
}

/// Is set once the chart is in the page, and when the window's size or the colour scheme changes. That
/// happens in a task of its own, so that a screen of charts does not hold up the page.
fn watch_width(frame: NodeRef<Div>) -> RwSignal<u32> {
    let (width, pending) = (RwSignal::new(0), StoredValue::new_local(None));
    let measure = move || width.set(frame.get_untracked().map_or(0, |frame| frame.client_width() as u32));
    let schedule = move || pending.set_value(Some(Timeout::new(0, measure)));
    let scheme = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let on_scheme = scheme.map(|scheme| EventListener::new(&scheme, "change", move |_| schedule()));
    StoredValue::new_local((EventListener::new(&window(), "resize", move |_| schedule()), on_scheme));
    Effect::new(schedule);
    width
}

fn band(drawing: &Drawing, (first, last): (i32, i32)) -> Option<AnyView> {
    let inside = drawing.marks.iter().filter(|mark| (first..=last).contains(&mark.x)).map(|mark| mark.left);
    let (left, right) = (inside.clone().min()? - 4, inside.max()? + 4);
    Some(view! { <span class="band" style:left=format!("{left}px") style:width=format!("{}px", right - left)></span> }.into_any())
}

fn step(marks: &[Mark], from: Option<Mark>, key: &str) -> Option<Mark> {
    let Some(from) = from else { return marks.first().copied() };
    let others = marks.iter().copied();
    let next = match key {
        "ArrowLeft" => {
            others.filter(|mark| mark.x < from.x).min_by_key(|mark| (-mark.x, mark.series != from.series))
        }
        "ArrowRight" => {
            others.filter(|mark| mark.x > from.x).min_by_key(|mark| (mark.x, mark.series != from.series))
        }
        _ => {
            let direction = if key == "ArrowUp" { -1 } else { 1 };
            let place = |mark: &Mark| (direction * (mark.top + mark.bottom), direction * mark.series as i32);
            others.filter(|mark| mark.x == from.x && place(mark) > place(&from)).min_by_key(place)
        }
    };
    next.or(Some(from))
}

fn tooltip(spec: &ChartSpec, drawing: &Drawing, active: Mark) -> AnyView {
    let beside = drawing
        .marks
        .iter()
        .filter(|mark| mark.x == active.x && (spec.shape == Shape::Lines || mark.series == active.series));
    let rows = beside.map(|mark| {
        let series = &spec.series[mark.series];
        view! { <p class:active={mark.series == active.series}>{swatch(series.colour)}<span>{series.name.clone()}</span><b>{(spec.y_label)(mark.value)}</b></p> }
    });
    let (left, top) = (format!("{}px", active.left), format!("{}px", (active.top + active.bottom) / 2));
    // Beside the point where there is room. Otherwise above it, sliding along itself to stay on the page.
    let across = 100.0 * f64::from(active.left) / f64::from(drawing.size.0.max(1));
    let shift = match drawing.size.0 {
        720.. if across < 50.0 => "16px -50%".to_owned(),
        720.. => "calc(-100% - 16px) -50%".to_owned(),
        _ => format!("-{across:.0}% calc(-100% - 14px)"),
    };
    view! {
        <span class="cursor" style:left=left.clone() style:top=top.clone()></span>
        <div class="tooltip" style:left=left style:top=top style:translate=shift>
            <p><b>{format!("{}: {}", spec.x_title, (spec.x_label)(active.x))}</b></p>
            {rows.collect_view()}
        </div>
    }
    .into_any()
}
