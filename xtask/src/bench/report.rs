//! Turns costs into a table with its means, as text or JSON.

use std::fmt;

use serde_json::{Map, Value, json};

use super::Build;
use super::measure::Costs;
use super::suite::{Role, Suite};

/// The least cost that a ratio uses. Noise can put a cheap case's time at or below the empty loop's.
const LEAST_COST: f64 = 0.1;

/// The results of one suite.
pub struct Table<'a> {
    /// The columns: the baseline first and ours last.
    builds: &'a [Build],
    rows: Vec<Row<'a>>,
    /// The suite's groups whose cases all ran.
    groups: Vec<(&'a str, &'a [String])>,
}

/// The costs of one case.
struct Row<'a> {
    case: &'a str,
    costs: Vec<f64>,
}

impl Row<'_> {
    /// The cost in column `a` over that in column `b`.
    fn ratio(&self, a: usize, b: usize) -> f64 {
        self.costs[a].max(LEAST_COST) / self.costs[b].max(LEAST_COST)
    }
}

/// How a set of cases compares with the baseline.
struct Summary<'a> {
    /// The group's name, or `all`.
    name: &'a str,
    /// For each build, the geometric mean of its ratios.
    means: Vec<f64>,
    /// Our worst case, and its ratio.
    worst: (&'a str, f64),
    /// How many times as fast we are as the best peer of each case, as a geometric mean.
    lead: Option<f64>,
}

impl<'a> Table<'a> {
    /// Pairs `costs` with the suite's cases and the `builds`.
    pub fn new(suite: &'a Suite, builds: &'a [Build], costs: Costs) -> Self {
        let rows =
            suite.cases.iter().zip(costs).map(|(case, costs)| Row { case: &case.name, costs }).collect();
        let whole = suite.groups.iter().filter(|(_, cases)| cases.iter().all(|case| suite.has_case(case)));
        Self { builds, rows, groups: whole.map(|(name, cases)| (name.as_str(), cases.as_slice())).collect() }
    }

    /// Every figure, by case or group and then by build.
    pub fn to_json(&self) -> Value {
        let by_build = |figures: &[f64]| -> Map<_, _> {
            self.builds
                .iter()
                .zip(figures)
                .map(|(build, figure)| (build.name.clone(), json!(figure)))
                .collect()
        };
        let cases: Map<_, _> =
            self.rows.iter().map(|row| (row.case.into(), by_build(&row.costs).into())).collect();
        let entry = |Summary { name, means, worst: (case, ratio), lead }: Summary| {
            let worst = json!({ "case": case, "ratio": ratio });
            (name.to_owned(), json!({ "geomean": by_build(&means), "worst": worst, "lead": lead }))
        };
        let summaries: Map<_, _> = self.summaries().into_iter().map(entry).collect();
        json!({ "baseline": self.builds[0].name, "cases": cases, "summaries": summaries })
    }

    /// A chart of every ratio to the baseline.
    pub fn to_svg(&self, unit: &str) -> String {
        let names: Vec<&str> = self.builds.iter().map(|build| build.name.as_str()).collect();
        let ratios = |row: &Row| (0..names.len()).map(|column| row.ratio(column, 0)).collect();
        super::chart::svg(
            unit,
            &names,
            &self.rows.iter().map(|row| (row.case, ratios(row))).collect::<Vec<_>>(),
        )
    }

    /// The summary of all cases, then of each group.
    fn summaries(&self) -> Vec<Summary<'a>> {
        let mut summaries = vec![self.summary("all", |_| true)];
        for (name, cases) in &self.groups {
            summaries.push(self.summary(name, |case| cases.iter().any(|member| member == case)));
        }
        summaries
    }

    /// The summary of the cases that are `included`.
    fn summary(&self, name: &'a str, included: impl Fn(&str) -> bool) -> Summary<'a> {
        let rows: Vec<_> = self.rows.iter().filter(|row| included(row.case)).collect();
        let (columns, ours) = (0..self.builds.len(), self.builds.len() - 1);
        let peers: Vec<_> =
            columns.clone().filter(|&column| self.builds[column].role == Role::Peer).collect();
        let lead = |row: &&Row| peers.iter().map(|&peer| row.ratio(peer, ours)).fold(f64::INFINITY, f64::min);
        let worst = rows.iter().map(|row| (row.case, row.ratio(ours, 0))).max_by(|a, b| a.1.total_cmp(&b.1));
        Summary {
            name,
            means: columns.map(|column| geomean(rows.iter().map(|row| row.ratio(column, 0)))).collect(),
            worst: worst.unwrap_or_default(),
            lead: (!peers.is_empty()).then(|| geomean(rows.iter().map(lead))),
        }
    }
}

impl fmt::Display for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (baseline, ours) = (&self.builds[0].name, self.builds.len() - 1);
        let summaries = self.summaries();
        let headings =
            self.builds.iter().map(|build| build.name.clone()).chain([format!("ours / {baseline}")]);
        let mut lines = vec![("case".to_owned(), headings.collect::<Vec<_>>())];
        for row in &self.rows {
            let costs = row.costs.iter().map(|cost| format!("{cost:.1}"));
            lines.push((row.case.into(), costs.chain([format!("{:.2}", row.ratio(ours, 0))]).collect()));
        }
        for Summary { name, means, .. } in &summaries {
            lines.push((
                format!("geomean of {name}"),
                means.iter().map(|mean| format!("{mean:.2}")).collect(),
            ));
        }

        let label_width = lines.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let cell_width = lines.iter().flat_map(|(_, cells)| cells).map(String::len).max().unwrap_or(0);
        for (label, cells) in &lines {
            write!(f, "{label:label_width$}")?;
            cells.iter().try_for_each(|cell| write!(f, "  {cell:>cell_width$}"))?;
            writeln!(f)?;
        }
        for Summary { name, means, worst: (case, ratio), lead } in &summaries {
            write!(f, "{name}: {:.2}x the cost of {baseline}, at worst {ratio:.2}x ({case})", means[ours])?;
            if let Some(lead) = lead {
                write!(f, "; {lead:.2}x as fast as the best peer of each case")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// The geometric mean.
fn geomean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::suite::Case;

    #[test]
    fn summarises_all_cases_and_each_group_that_ran_whole() {
        let suite = Suite {
            cases: ["a", "b"].map(|name| Case { name: name.into(), iterations: 1 }).into(),
            groups: [("first".into(), vec!["a".into()]), ("cut".into(), vec!["a".into(), "z".into()])].into(),
            ..Suite::default()
        };
        let builds = [("C", Role::Baseline), ("p", Role::Peer), ("q", Role::Peer), ("howdah", Role::Ours)]
            .map(|(name, role)| Build { name: name.into(), role, library: None });
        let costs = vec![vec![10.0, 20.0, 90.0, 10.0], vec![10.0, 900.0, 320.0, 40.0]];
        let text = Table::new(&suite, &builds, costs).to_string();
        let expected = [
            "all: 2.00x the cost of C, at worst 4.00x (b); 4.00x as fast as the best peer of each case",
            "first: 1.00x the cost of C, at worst 1.00x (a); 2.00x as fast as the best peer of each case",
        ];
        assert_eq!(text.lines().filter(|line| line.contains(':')).collect::<Vec<_>>(), expected);
    }
}
