//! The leaderboard's pages. maud escapes whatever is put into them.

use glam::Vec2;
use maud::{DOCTYPE, Markup, html};
use sim::SpeedClass;

use super::shelf::Stock;
use super::web::{PAGE_ROWS, Sheet, Terms};
use crate::content::{KARTS, TEXT};
use crate::scene::hud::Clock;

/// A track's outline is drawn through about this many of its stations.
const OUTLINE_POINTS: usize = 120;

fn class_id(class: SpeedClass) -> &'static str {
    ["slow", "normal", "fast"][class as usize]
}

fn query(Terms { class, reverse, mirror, .. }: &Terms) -> String {
    format!("?class={}&reverse={reverse}&mirror={mirror}", class_id(*class))
}

fn address(stock: &Stock) -> String {
    format!("/tracks/{:016x}", stock.track.hash)
}

fn frame(title: &str, terms: &Terms, body: Markup) -> Markup {
    let tab = |label: &str, is_on: bool, change: &dyn Fn(&mut Terms)| {
        let mut other = terms.clone();
        change(&mut other);
        html! { a.on[is_on] href=(query(&other)) { (label) } }
    };
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Paintkart" }
                link rel="stylesheet" href="/style.css";
            }
            body {
                header {
                    a.logo href={ "/" (query(terms)) } { "Paint" span { "kart" } }
                    nav {
                        @for class in SpeedClass::ALL {
                            (tab(&TEXT.setup.classes[class as usize], class == terms.class, &|terms| terms.class = class))
                        }
                    }
                    nav {
                        (tab(&TEXT.setup.reverse, terms.reverse, &|terms| terms.reverse ^= true))
                        (tab(&TEXT.setup.mirror, terms.mirror, &|terms| terms.mirror ^= true))
                    }
                }
                main { (body) }
                footer { (TEXT.web.proved) " " a href="/api/tracks" { "JSON" } }
            }
        }
    }
}

fn picture(stock: &Stock) -> Markup {
    let lap = stock.track.course.main_lap();
    let points = Vec::from_iter(
        lap.iter().step_by(lap.len().div_ceil(OUTLINE_POINTS)).map(|station| station.position),
    );
    let (low, high) =
        points.iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), &point| (low.min(point), high.max(point)));
    let place = |point: &Vec2| {
        let Vec2 { x, y } = (point - low.midpoint(high)) * 88.0 / (high - low).max_element() + 50.0;
        format!("{x:.1},{y:.1} ")
    };
    html! {
        .picture {
            img src={ (address(stock)) "/picture.png" } alt="" width="640" height="360" loading="lazy";
            svg viewBox="0 0 100 100" aria-hidden="true" { polygon points=(String::from_iter(points.iter().map(place))) {} }
        }
    }
}

fn summary(Sheet { stock, total, .. }: &Sheet) -> Markup {
    let laps = stock.track.laps;
    html! { p.faint { (laps) " " (TEXT.laps[usize::from(laps > 1)]) " · " (total) " " (TEXT.web.times[usize::from(*total != 1)]) } }
}

pub fn front(sheets: &[Sheet], terms: &Terms) -> Markup {
    let card = |sheet: &Sheet| {
        html! {
            a.card href={ (address(sheet.stock)) (query(terms)) } {
                (picture(sheet.stock))
                h2 { bdi { (&*sheet.stock.candidate.name) } }
                (summary(sheet))
                table {
                    @for row in &sheet.rows {
                        tr { td.place.{ "p" (row.place) } { (row.place) } td.name { bdi { (&*row.name) } } td.time { (Clock(row.time_ms)) } }
                    }
                }
                @if sheet.rows.is_empty() { p.faint { (TEXT.online.no_times) } }
            }
        }
    };
    frame(
        &TEXT.online.rankings,
        terms,
        html! { h1 { (TEXT.online.rankings) } .cards { @for sheet in sheets { (card(sheet)) } } },
    )
}

pub fn board(sheet: &Sheet, terms: &Terms) -> Markup {
    let (Sheet { stock, total, rows, found }, text) = (sheet, &TEXT.web);
    let (first, last) =
        rows.first().zip(rows.last()).map_or((1, *total), |(first, last)| (first.place, last.place));
    let body = html! {
        .board {
            aside.card {
                (picture(stock))
                h1 { bdi { (&*stock.candidate.name) } }
                (summary(sheet))
                form {
                    input type="hidden" name="class" value=(class_id(terms.class));
                    input type="hidden" name="reverse" value=(terms.reverse);
                    input type="hidden" name="mirror" value=(terms.mirror);
                    input name="name" value=(terms.name) placeholder=(TEXT.options.name) aria-label=(TEXT.options.name);
                    button { (text.find) }
                }
                @if found.is_none() && !terms.name.is_empty() { p.faint { (text.not_found) } }
            }
            section {
                table.card {
                    tr { th {} th { (TEXT.options.name) } th { (TEXT.setup.kart) } th.time { (TEXT.time) } }
                    @for row in rows {
                        tr.found[*found == Some(row.place)] {
                            td.place.{ "p" (row.place) } { (row.place) }
                            td.name { bdi { (&*row.name) } }
                            td.faint { (KARTS[row.kind].name) }
                            td.time { (Clock(row.time_ms)) }
                        }
                    }
                    @if rows.is_empty() { tr { td.faint colspan="4" { (TEXT.online.no_times) } } }
                }
                nav {
                    @if first > 1 { a href={ (query(terms)) "&from=" (first.saturating_sub(PAGE_ROWS).max(1)) } { (text.faster) } }
                    @if last < *total { a href={ (query(terms)) "&from=" (last + 1) } { (text.slower) } }
                }
            }
        }
    };
    frame(&stock.candidate.name, terms, body)
}
