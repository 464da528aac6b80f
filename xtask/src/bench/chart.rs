//! Draws a suite's results as SVG: a row for each case, and a dot for each build at its ratio to the baseline.

use std::fmt::Write;

const COLOURS: [&str; 3] = ["#8c8c8c", "#e69f00", "#cc79a7"];
const OUR_COLOUR: &str = "#0072b2";

/// The axis is logarithmic, and runs between these powers of two.
const POWERS: std::ops::RangeInclusive<i32> = -1..=5;
const LEFT: f64 = 170.0;
const STEP: f64 = 90.0;
const TOP: usize = 64;
const ROW: usize = 22;

/// `builds` has the baseline first and ours last, and each row has a ratio for each of them.
pub fn svg(unit: &str, builds: &[&str], rows: &[(&str, Vec<f64>)]) -> String {
    let x = |ratio: f64| {
        let (first, last) = (f64::from(*POWERS.start()), f64::from(*POWERS.end()));
        LEFT + (ratio.log2().clamp(first, last) - first) * STEP
    };
    let colour = |build: usize| {
        if build + 1 == builds.len() { OUR_COLOUR } else { COLOURS[(build - 1) % COLOURS.len()] }
    };
    let (width, bottom) = (x(f64::INFINITY) + 30.0, TOP + rows.len() * ROW);
    let mut body = text(
        10.0,
        20,
        "start",
        &format!("{unit} per operation, relative to {} (lower is better)", builds[0]),
    );
    for power in POWERS {
        let (ratio, stroke) = (2f64.powi(power), if power == 0 { "#333" } else { "#ddd" });
        let _ = writeln!(body, r#"<path d="M{} {}V{bottom}" stroke="{stroke}"/>"#, x(ratio), TOP - 10);
        body += &text(x(ratio), bottom + 16, "middle", &format!("{ratio}x"));
    }
    for (build, name) in builds.iter().enumerate().skip(1) {
        let left = LEFT + (build - 1) as f64 * 120.0;
        body += &(dot(left, 38, colour(build)) + &text(left + 10.0, 42, "start", name));
    }
    for ((case, ratios), y) in rows.iter().zip((TOP..).step_by(ROW)) {
        body += &text(LEFT - 16.0, y + 4, "end", case);
        ratios
            .iter()
            .enumerate()
            .skip(1)
            .for_each(|(build, &ratio)| body += &dot(x(ratio), y, colour(build)));
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{}\" font-family=\"sans-serif\" font-size=\"13\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{body}</svg>\n",
        bottom + 28
    )
}

fn dot(x: f64, y: usize, colour: &str) -> String {
    format!("<circle cx=\"{x:.1}\" cy=\"{y}\" r=\"5\" fill=\"{colour}\"/>\n")
}

fn text(x: f64, y: usize, anchor: &str, content: &str) -> String {
    let content = content.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\">{content}</text>\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_stands_at_its_ratio_and_names_stay_text() {
        let chart = svg("time", &["C", "ours"], &[("a<b", vec![1.0, 2.0])]);
        assert!(
            chart.contains(&dot(LEFT + 2.0 * STEP, TOP, OUR_COLOUR)) && chart.contains(">a&lt;b<"),
            "{chart}"
        );
    }
}
