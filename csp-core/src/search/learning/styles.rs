//! Whose turn it is. No one way of deciding suits every model, so each gets a share of the effort,
//! and a larger one while it brings better solutions.

use crate::search::{Options, Restarts};

/// How one run decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// As the model says: its brancher, its phases, and then its variable and value orders.
    Own,
    /// By its variable and value orders alone, in case its phases are a trap.
    Unphased,
    /// On the literals of recent conflicts, leaning toward the best solution.
    Activity,
    /// The same, after fixing most of the best solution.
    Neighbourhood,
    /// The same, after supposing an objective near its lower bound.
    Probe,
    /// The same, after supposing the terms of the objective to be at their least.
    Cores,
}

impl Style {
    fn supposes_nothing(self) -> bool {
        matches!(self, Self::Own | Self::Unphased | Self::Activity)
    }

    pub(super) fn goes_by_activity(self) -> bool {
        !matches!(self, Self::Own | Self::Unphased)
    }
}

const STYLES: [Style; 6] = [
    Style::Own,
    Style::Activity,
    Style::Cores,
    Style::Unphased,
    Style::Neighbourhood,
    Style::Probe,
];

/// The clashes of a style's first run.
const SHORTEST_RUN: u64 = 50;

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Solved,
    /// What it supposed cannot hold.
    Refuted,
    /// It had its clashes.
    Spent,
}

pub(super) struct Rota {
    restarts: Restarts,
    accounts: [Account; STYLES.len()],
    effort: u64,
    last_solver: Style,
}

#[derive(Clone, Copy, Default)]
struct Account {
    share: f64,
    /// Effort over share. The style with the least goes next.
    spent: f64,
    runs: u64,
    /// The effort that it has had since its last solution.
    barren: u64,
}

impl Rota {
    pub(super) fn new(options: &Options, seat: u64, has_cores: bool) -> Self {
        // In the order of `Style`. The first seat must do alone; the others specialise.
        let mut shares = match seat % 4 {
            _ if options.is_strict => [1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            0 => [2.0, 1.0, 4.0, 1.0, 1.0, 2.0],
            1 => [0.1, 0.5, 1.0, 8.0, 0.0, 0.0],
            2 => [0.1, 0.1, 4.0, 0.0, 2.0, 8.0],
            _ => [4.0, 2.0, 1.0, 1.0, 0.0, 0.0],
        };
        shares[Style::Cores as usize] *= f64::from(has_cores);
        shares[Style::Unphased as usize] *= f64::from(!options.phases.is_empty());
        let usual = if options.is_strict { Restarts::Never } else { Restarts::Luby(SHORTEST_RUN) };
        Self {
            restarts: options.restarts.unwrap_or(usual),
            accounts: shares.map(|share| Account { share, ..Account::default() }),
            effort: 0,
            last_solver: Style::Own,
        }
    }

    pub(super) fn restarts(&self) -> bool {
        self.restarts != Restarts::Never
    }

    /// The style of the next run, and how many clashes it may have. A leap in the objective is left
    /// to the style that has been finding solutions so easily.
    pub(super) fn next(&mut self, has_solution: bool, leaps: bool) -> (Style, u64) {
        let is_able = |&style: &Style| {
            self.accounts[style as usize].share > 0.0
                && (has_solution || !matches!(style, Style::Neighbourhood | Style::Probe))
        };
        let spent = |&style: &Style| self.accounts[style as usize].spent;
        let due = STYLES
            .into_iter()
            .filter(is_able)
            .min_by(|a, b| spent(a).total_cmp(&spent(b)))
            .unwrap_or(Style::Own);
        if !has_solution {
            // The styles that are waiting for a solution save up no turns.
            let now = spent(&due);
            for style in [Style::Neighbourhood, Style::Probe] {
                self.accounts[style as usize].spent = now;
            }
        }
        let style =
            if leaps && self.last_solver.supposes_nothing() { self.last_solver } else { due };
        (style, self.restarts.cutoff(self.accounts[style as usize].runs))
    }

    /// Books a run that ended at this total of effort, and returns its own.
    pub(super) fn finish(&mut self, style: Style, ending: Ending, total: u64) -> u64 {
        let effort = total - std::mem::replace(&mut self.effort, total) + 1;
        let account = &mut self.accounts[style as usize];
        account.runs += u64::from(ending == Ending::Spent);
        account.barren += effort;
        if ending == Ending::Solved {
            (account.barren, self.last_solver) = (0, style);
        }
        // A style is on form while its last solution lies within a small part of all the effort.
        let is_on_form = style == self.last_solver && account.barren < total / 4;
        let boost = if is_on_form && style == Style::Neighbourhood { 8.0 } else { 1.0 };
        account.spent += effort as f64 / (account.share * boost);
        effort
    }
}
