//! Plays a custom game with no bots, to see what its referee does with commands and faults that bots could cause.

use bout_core::{CustomRules, Fault, Fuel, MatchFailure, MatchRecord, Preimage, Reply, Seating, seed::Draws};
use bout_values::Type;
use serde_json::Value;

use super::{
    HostedGame,
    calls::Dynamic,
    datum::Datum,
    painter::{Painter, Viewer},
    state::{Command, Custom, Looks, Observation},
};
use crate::{
    protocol::{self, RefereeUse, Seated},
    stopped::Stopped,
};

/// How a made-up player behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Any of the commands that `legal` lists.
    Legal,
    /// Any value of the command's type.
    Arbitrary,
    /// A legal command, and now and then an arbitrary one.
    Mixed,
    /// One arbitrary command, again and again.
    Stubborn,
    /// Arbitrary commands, and a fault in one of so many calls.
    Faulty(u64),
}

#[derive(Clone, Debug)]
pub struct Exercise {
    pub record: MatchRecord,
    pub referee: RefereeUse,
    /// Whether `legal` or `draw` changed the state of the instance that it was called on.
    pub has_strayed: bool,
    /// As [`View::json`](bout_core::View::json), if the match was drawn.
    pub view: Option<Value>,
    /// Why `draw` failed, if it did.
    pub drawing_problem: Option<String>,
}

impl HostedGame {
    /// `styles` are in seat order. Only a game with `legal` allows [`Style::Legal`] and [`Style::Mixed`].
    pub fn exercise(
        &self,
        rules: &CustomRules,
        seating: &Seating<'_>,
        styles: &[Style],
        drawn_for: Option<Viewer>,
    ) -> Result<Exercise, MatchFailure> {
        self.sandbox.with_room(&[], Some(&self.referee), |_, referee| {
            let legal_for =
                (0..styles.len()).filter(|&seat| matches!(styles[seat], Style::Legal | Style::Mixed)).collect();
            let painter = drawn_for.map(Painter::new);
            let looks = Looks { legal_for, painter, ..Looks::default() };
            let mut game = self.begin(referee.expect("it was passed in"), rules, seating, looks)?;
            let players = styles.iter().enumerate().map(|(seat, &style)| MadeUp {
                style,
                ty: &self.contract.types.command,
                draws: Draws::new(Preimage::new("bout exercise").digest(seating.seed).u8(seat as u8).finish()),
                first: None,
            });
            protocol::play_out(&mut game, &mut players.collect::<Vec<_>>())?;
            let ended = Custom::end(game, seating);
            Ok(Exercise {
                record: ended.record,
                referee: ended.referee,
                has_strayed: ended.has_strayed,
                drawing_problem: ended.painter.as_ref().and_then(|painter| painter.problem.clone()),
                view: ended.painter.map(|painter| painter.finish(&self.contract.terms.title)),
            })
        })
    }
}

struct MadeUp<'a> {
    style: Style,
    ty: &'a Type,
    draws: Draws,
    first: Option<Datum>,
}

impl Seated<Dynamic> for MadeUp<'_> {
    fn start(&mut self, _: &Datum, _: u64, _: Fuel) -> Result<Reply<()>, Stopped> {
        Ok(Ok(((), 0)))
    }

    fn observe(&mut self, Observation { legal, .. }: &Observation, _: Fuel) -> Result<Reply<Command>, Stopped> {
        let is_legal = match self.style {
            Style::Legal => true,
            Style::Mixed => self.draws.below(4) > 0,
            Style::Faulty(calls) if self.draws.below(calls) == 0 => return Ok(Err(Fault::Crash)),
            _ => false,
        };
        let command = match is_legal {
            true => legal[self.draws.below(legal.len() as u64) as usize].clone(),
            false => Datum::Json(self.ty.arbitrary(&mut |bound| self.draws.below(bound))),
        };
        let command = if self.style == Style::Stubborn { self.first.get_or_insert(command).clone() } else { command };
        Ok(Ok((Command::new(command, self.ty), 0)))
    }
}
