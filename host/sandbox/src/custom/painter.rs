//! Gathers the pictures of one match for the viewer: `View` in `host/report/web/types.d.ts`.

use std::collections::BTreeMap;

use bout_values::Type;
use serde_json::{Value, json};

use super::{picture::Picture, turn::Turn};

/// Of one match's pictures or observations as JSON, so that its page still opens.
const MAX_BYTES: usize = 8 << 20;
/// About what a frame takes, and each run of shapes in it.
const FRAME_BYTES: usize = 60;
const RUN_BYTES: usize = 8;

/// Whom a match is drawn for.
#[derive(Clone, Copy, Default)]
pub enum Viewer {
    /// Sees everything.
    #[default]
    Spectator,
    Seat(usize),
}

impl Viewer {
    pub(super) fn seat(self) -> Option<usize> {
        match self {
            Self::Spectator => None,
            Self::Seat(seat) => Some(seat),
        }
    }
}

#[derive(Default)]
pub(crate) struct Painter {
    pub viewer: Viewer,
    /// Set once the game is found to have no `draw`.
    pub has_no_pictures: bool,
    /// Why the pictures end early.
    pub problem: Option<String>,
    pub is_full: bool,
    shapes: Vec<Value>,
    /// The position of each shape, by its JSON.
    positions: BTreeMap<String, usize>,
    frames: Vec<Value>,
    observations: Vec<Value>,
    bytes: usize,
}

impl Painter {
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, ..Self::default() }
    }

    pub fn is_done(&self) -> bool {
        self.is_full || self.problem.is_some()
    }

    pub(super) fn add_picture(&mut self, Picture { width, height, caption, shapes }: Picture) {
        let mut runs: Vec<usize> = Vec::new();
        for mut shape in shapes {
            shape.shift_remove("command");
            let shape = Value::Object(shape);
            let position = *self.positions.entry(shape.to_string()).or_insert_with_key(|text| {
                self.bytes += text.len();
                self.shapes.push(shape);
                self.shapes.len() - 1
            });
            match &mut runs[..] {
                [.., from, count] if *from + *count == position => *count += 1,
                _ => runs.extend([position, 1]),
            }
        }
        self.spend(FRAME_BYTES + caption.as_str().map_or(0, str::len) + runs.len() / 2 * RUN_BYTES);
        self.frames.push(json!({ "width": width, "height": height, "caption": caption, "shapes": runs }));
    }

    /// For a game with no `draw`.
    pub(super) fn add_observations(&mut self, turn: &Turn, ty: &Type) {
        let seen =
            turn.observations.iter().map(|seen| seen.as_ref().map_or(Value::Null, |it| it.json(ty).into_owned()));
        let seen: Value = seen.collect();
        self.spend(seen.to_string().len());
        self.observations.push(seen);
    }

    pub fn finish(self, title: &str) -> Value {
        let is_cut = self.is_full && !self.has_no_pictures;
        let problem =
            self.problem.or(is_cut.then(|| "The later pictures are left out, to keep this page small.".into()));
        let mut view = json!({ "title": title, "problem": problem });
        view["shapes"] = self.shapes.into();
        view["frames"] = self.frames.into();
        view["observations"] = self.observations.into();
        view
    }

    fn spend(&mut self, bytes: usize) {
        self.bytes += bytes;
        self.is_full = self.bytes > MAX_BYTES;
    }
}
