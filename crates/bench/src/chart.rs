//! A bar chart, as SVG.

const LABELS_WIDTH: f64 = 230.0;
const BARS_WIDTH: f64 = 440.0;
const ROW_HEIGHT: usize = 15;
const TOP: usize = 36;

/// A bar for each value, and a line down the chart where the value is 1. The text is the benchmark's own.
pub fn chart(title: &str, bars: &[(String, f64)]) -> String {
    let scale = BARS_WIDTH / bars.iter().map(|bar| bar.1).fold(1.0, f64::max);
    let (width, height) = (LABELS_WIDTH + BARS_WIDTH + 60.0, TOP + bars.len() * ROW_HEIGHT + 12);
    let bar = |(index, (label, value)): (usize, &(String, f64))| {
        let (top, length) = (TOP + index * ROW_HEIGHT, value * scale);
        let (baseline, colour) = (top + 10, if *value < 1.0 { "#ef7d1e" } else { "#2a75dc" });
        format!(
            "<text x='{}' y='{baseline}' text-anchor='end'>{label}</text>\
             <rect x='{LABELS_WIDTH}' y='{top}' width='{length:.1}' height='12' fill='{colour}'/>\
             <text x='{:.1}' y='{baseline}'>{value:.2}</text>\n",
            LABELS_WIDTH - 6.0,
            LABELS_WIDTH + length.max(scale) + 5.0,
        )
    };
    let (bars, one): (String, _) = (bars.iter().enumerate().map(bar).collect(), LABELS_WIDTH + scale);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='11'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='12' y='22' font-size='14' font-weight='bold'>{title}</text>\n\
         {bars}<path d='M{one:.1} {}V{}' stroke='#1b1a30'/>\n</svg>\n",
        TOP - 4,
        height - 10,
    )
}
