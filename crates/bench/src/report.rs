//! Tables of results, in Markdown that also reads well in a terminal.

use std::fmt::Write;

use crate::{Art, Row};

/// Everything measured on one scene, target and kind of art.
#[derive(Clone, Copy)]
pub struct Comparison<'a>(&'a [Row]);

pub fn comparisons(rows: &[Row]) -> Vec<Comparison<'_>> {
    rows.chunk_by(|a, b| (&a.scene, &a.target, a.art) == (&b.scene, &b.target, b.art))
        .map(Comparison)
        .collect()
}

impl<'a> Comparison<'a> {
    pub fn label(self) -> String {
        let Row { scene, target, art, .. } = &self.0[0];
        format!("{scene} {target} {}", if *art == Art::Pixel { "pixel" } else { "full" })
    }

    pub fn first(self) -> &'a Row {
        &self.0[0]
    }

    /// On the fewest threads that it was timed with.
    pub fn speed(self, contender: &str) -> Option<f64> {
        self.0.iter().find(|row| row.contender == contender).map(|row| row.mpix_per_s)
    }

    /// On one thread.
    pub fn best_peer(self) -> Option<&'a Row> {
        let is_peer =
            |row: &&Row| !row.contender.starts_with("paintkart") && !row.contender.starts_with("limit");
        self.0
            .iter()
            .filter(is_peer)
            .filter(|row| row.threads == 1)
            .max_by(|a, b| a.mpix_per_s.total_cmp(&b.mpix_per_s))
    }

    /// A contender's speed over the best peer's.
    pub fn ratio(self, contender: &str) -> Option<f64> {
        Some(self.speed(contender)? / self.best_peer()?.mpix_per_s)
    }

    /// Our speed on more threads over our speed on one.
    fn thread_gain(self) -> Option<f64> {
        let threaded = self.0.iter().find(|row| row.contender == "paintkart" && row.threads > 1)?;
        Some(threaded.mpix_per_s / self.speed("paintkart")?)
    }
}

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

/// The first column is set left and the others right.
fn table<const COLUMNS: usize>(
    header: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let mut rows: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(3, usize::max));
    rows.insert(
        1,
        std::array::from_fn(|column| "-".repeat(widths[column] - 1) + if column == 0 { "-" } else { ":" }),
    );
    let mut text = String::new();
    for row in rows {
        for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
            let written = if column == 0 {
                write!(text, "| {cell:<width$} ")
            } else {
                write!(text, "| {cell:>width$} ")
            };
            written.expect("a string takes any text");
        }
        text += "|\n";
    }
    text
}

/// Our speed beside the memory's.
pub fn limit_table(rows: &[Row]) -> String {
    let row = |each: Comparison| {
        let (ours, memcpy) = (each.speed("paintkart"), each.speed("limit-memcpy"));
        let share = ours.zip(memcpy).map(|(ours, memcpy)| 100.0 * ours / memcpy);
        [
            each.label(),
            figure(ours, 0),
            figure(memcpy, 0),
            figure(each.speed("limit-fill"), 0),
            figure(share, 0) + "%",
        ]
    };
    table(["scene", "Mpix/s", "memcpy", "fill", "of memcpy"], comparisons(rows).into_iter().map(row))
}

/// Our speed beside the best peer's: each row, and then geometric means by kind of scene.
pub fn peer_table(rows: &[Row]) -> String {
    let all = comparisons(rows);
    let row = |each: &Comparison| {
        let peer = each.best_peer();
        [
            each.label(),
            figure(each.speed("paintkart"), 0),
            peer.map_or("none".into(), |peer| peer.contender.clone()),
            figure(peer.map(|peer| peer.mpix_per_s), 0),
            figure(each.ratio("paintkart"), 2),
            figure(each.thread_gain(), 2),
            figure(each.speed("limit-memcpy"), 0),
            figure(each.speed("limit-fill"), 0),
        ]
    };
    let each_row = table(
        ["scene", "ours", "best peer", "its speed", "ratio", "2 threads", "memcpy", "fill"],
        all.iter().map(row),
    );

    let kinds: [(&str, &[&str], Option<Art>); 12] = [
        (
            "all standard scenes",
            &["background", "keyed", "soft", "smoke", "rotated", "scaled", "floor", "upscale", "frame"],
            None,
        ),
        ("frame, pixel art", &["frame"], Some(Art::Pixel)),
        ("frame, full colour", &["frame"], Some(Art::Full)),
        ("rotated", &["rotated"], None),
        ("scaled", &["scaled"], None),
        ("floor", &["floor"], None),
        ("upscale", &["upscale"], None),
        ("keyed, pixel art", &["keyed"], Some(Art::Pixel)),
        ("keyed, full colour", &["keyed"], Some(Art::Full)),
        ("soft and smoke", &["soft", "smoke"], None),
        ("background", &["background"], None),
        (
            "not tuned to",
            &["odd-sizes", "frame-unaligned", "frame-4k", "own-upright", "own-rotated", "own-scaled"],
            None,
        ),
    ];
    let summary = kinds.into_iter().map(|(label, names, art)| {
        let is_included = |row: &Row| {
            names.contains(&row.scene.trim_end_matches(char::is_numeric))
                && art.is_none_or(|art| art == row.art)
        };
        let ratios = |contender| {
            all.iter()
                .filter(|each| is_included(each.first()))
                .filter_map(|each| each.ratio(contender))
                .collect::<Vec<_>>()
        };
        let mean = |contender| {
            let ratios = ratios(contender);
            figure(
                (!ratios.is_empty()).then(|| {
                    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
                }),
                2,
            )
        };
        let worst = ratios("paintkart").into_iter().min_by(f64::total_cmp);
        [
            label.into(),
            mean("paintkart"),
            figure(worst, 2),
            mean("paintkart-avx2"),
            mean("paintkart-portable"),
            mean("paintkart-compact"),
        ]
    });
    each_row + "\n" + &table(["scenes", "ratio", "worst row", "AVX2 alone", "portable", "compact"], summary)
}
