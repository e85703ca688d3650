//! Leaving documents out and merging classes, and undoing either.

use leptos::prelude::*;
use tidemark::collection::{ClassId, MAX_CLASSES};
use tidemark::import::DateOrigin;
use tidemark::project::{Amend, Flaw, Group, Scope, Selection, Summary};

use crate::format::{counted, grouped};
use crate::state::app;
use crate::widgets::{Choice, Fold, count_link};

pub const RARE_BELOW: u32 = 5;
const RARE_SIZES: [u32; 7] = [2, 3, 5, 10, 20, 50, 100];
const MERGED_NAME: &str = "Other";

fn button(words: String, amend: Amend) -> AnyView {
    let app = app();
    view! { <button on:click=move |_| app.amend(amend.clone())>{words}</button> }.into_any()
}

/// What is probably a mistake, with the way out.
pub fn warnings(summary: &Summary) -> AnyView {
    let strays = (summary.stray_dates > 0).then(|| {
        let title = "Documents dated very far from the rest";
        let count =
            count_link(counted(summary.stray_dates, "date"), title.into(), Selection::of(Scope::StrayDates));
        let group = Group::Flawed(Flaw::StrayDates);
        view! {
            <div class="notice" role="status">
                <p>"Very far from the rest, and perhaps a slip or a stand-in: "{count}"."</p>
                {button("Treat as undated".into(), Amend::SetDate(group.clone(), String::new()))}
                {button("Exclude".into(), Amend::Exclude(group))}
            </div>
        }
    });
    let ids = summary.labels_look_like_ids.then(|| {
        view! { <p class="notice" role="status">"Nearly every label is different, so they may be ids. Choose another label column below."</p> }
    });
    view! { {strays}{ids}{metadata_dates(summary)}{folder_labels(summary)} }.into_any()
}

fn metadata_dates(summary: &Summary) -> Option<AnyView> {
    let &(origin, count) = summary.date_origins.iter().find(|(origin, _)| *origin == DateOrigin::Metadata)?;
    let words = format!(
        "A file’s metadata may tell only when it was saved or scanned. It dates {}.",
        counted(count, "document")
    );
    let undate =
        button("Set those dates aside".into(), Amend::SetDate(Group::DatedBy(origin), String::new()));
    Some(view! { <div class="notice"><p>{words}</p>{undate}</div> }.into_any())
}

fn folder_labels(summary: &Summary) -> Option<AnyView> {
    let app = app();
    let place = summary.sources.iter().position(|source| {
        let is_folder = |column: usize| source.columns[column].ends_with("folder");
        source.holds_documents && !source.mapping.is_left_out && source.mapping.label.is_some_and(is_folder)
    })?;
    let drop_labels = move |_| app.reread(|reading| reading.mappings[place].label = None);
    Some(view! { <div class="notice"><p>"The folders’ names were taken as the classes."</p><button on:click=drop_labels>"Use no labels"</button></div> }.into_any())
}

pub fn amendments() -> AnyView {
    let app = app();
    let list = move || {
        let summary = app.summary.get().filter(|summary| !summary.amendments.is_empty())?;
        let items = summary.amendments.iter().map(|amendment| {
            let (number, description) = (amendment.number, &amendment.description);
            let count = count_link(counted(amendment.documents, "document"), description.clone(), Selection::of(Scope::Amended(Some(number))));
            view! {
                <li>
                    <span>{format!("{description}: ")}{count}</span>
                    <button aria-label=format!("Undo: {description}") on:click=move |_| app.amend(Amend::Undo(number))>"Undo"</button>
                </li>
            }
        });
        Some(view! { <ul class="amendments" aria-label="Your changes">{items.collect_view()}</ul> })
    };
    list.into_any()
}

pub fn tidying() -> AnyView {
    let (app, least) = (app(), RwSignal::new(RARE_BELOW));
    let with_summary = move |draw: fn(&Summary, RwSignal<u32>) -> Option<AnyView>| {
        (move || draw(&*app.summary.get()?, least)).into_any()
    };
    let parts = [with_summary(flaws), with_summary(rare_classes), with_summary(one_class)];
    view! {
        <Fold title="Exclude documents or merge classes">
            <p class="hint wide">"Your files are not changed, and each step can be undone."</p>
            {parts}
        </Fold>
    }
    .into_any()
}

fn flaws(summary: &Summary, _: RwSignal<u32>) -> Option<AnyView> {
    let counts = [
        (Flaw::Duplicates, summary.duplicates),
        (Flaw::Empty, summary.empty),
        (Flaw::Undated, summary.undated),
        (Flaw::Unlabelled, summary.unlabelled),
    ];
    let offered = counts.into_iter().filter(|&(_, count)| count > 0 && count < summary.documents);
    let buttons = offered.map(|(flaw, count)| {
        button(
            format!("Exclude {} ({})", flaw.in_words(), grouped(count)),
            Amend::Exclude(Group::Flawed(flaw)),
        )
    });
    let buttons: Vec<AnyView> = buttons.collect();
    (!buttons.is_empty()).then(|| view! { <div class="pickers wide">{buttons}</div> }.into_any())
}

fn rare_classes(summary: &Summary, least: RwSignal<u32>) -> Option<AnyView> {
    let sizes: Vec<u32> = summary.classes.iter().map(|class| class.documents).collect();
    let options = RARE_SIZES.map(|size| (size, format!("Fewer than {size} documents"))).into();
    let buttons = move || match sizes.iter().filter(|&&size| size < least.get()).count() {
        0 => view! { <p class="hint">"No class is that small."</p> }.into_any(),
        rare => {
            let (classes, group) = (counted(rare, "class"), Group::RareClasses(least.get()));
            let merge = button(
                format!("Merge {classes} into “{MERGED_NAME}”"),
                Amend::Merge(group.clone(), MERGED_NAME.into()),
            );
            vec![merge, button(format!("Exclude {classes}"), Amend::Exclude(group))].into_any()
        }
    };
    let choice = view! { <Choice label="Rare classes" options value=move || least.get() on_change=move |size| least.set(size) /> };
    (summary.classes.len() > 1)
        .then(|| view! { <div class="tidy">{choice}<div class="pickers">{buttons}</div></div> }.into_any())
}

fn one_class(summary: &Summary, _: RwSignal<u32>) -> Option<AnyView> {
    let app = app();
    let mut classes = summary.largest_classes(MAX_CLASSES);
    let (&largest, &smallest) = classes.first().zip(classes.last()).filter(|(first, last)| first != last)?;
    classes.sort_unstable();
    let (class, into) = (RwSignal::new(smallest), RwSignal::new(largest));
    let choice = |label: &'static str, chosen: RwSignal<ClassId>| {
        let options = classes.iter().map(|&class| (class, app.class_name(class))).collect();
        view! { <Choice label options value=move || chosen.get() on_change=move |class| chosen.set(class) /> }
    };
    let merge = move |_| app.amend(Amend::Merge(Group::Class(class.get()), app.class_name(into.get())));
    let view = view! {
        <div class="tidy">
            <div class="twin">{choice("One class", class)}{choice("Into", into)}</div>
            <div class="pickers">
                <button disabled=move || class.get() == into.get() on:click=merge>"Merge the class"</button>
                <button on:click=move |_| app.amend(Amend::Exclude(Group::Class(class.get())))>"Exclude the class"</button>
            </div>
        </div>
    };
    Some(view.into_any())
}
