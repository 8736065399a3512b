//! A referee's picture, brought from a script's form or a component's into the one that the viewer draws.

use bout_values::Type;
use serde_json::{Map, Value, json};

use super::contract::{list, option, record};

/// Each kind of shape, with the fields that it must have.
const SHAPES: [(&str, &[&str]); 5] = [
    ("rect", &["x", "y", "width", "height"]),
    ("circle", &["x", "y", "r"]),
    ("line", &["points"]),
    ("polygon", &["points"]),
    ("text", &["x", "y", "text"]),
];

pub(super) struct Picture {
    pub width: Value,
    pub height: Value,
    pub caption: Value,
    /// `Shape` in `host/report/web/types.d.ts`, with its `command` if it has one.
    pub shapes: Vec<Map<String, Value>>,
}

/// In a script, a shape is one flat object.
pub(super) fn script_type(command: Type) -> Type {
    let numbers = ["x", "y", "width", "height", "r", "x1", "y1", "x2", "y2", "size", "stroke-width", "opacity"];
    let optional = (numbers.map(|name| (name, Type::F32)).into_iter())
        .chain(["id", "text", "align", "fill", "stroke"].map(|name| (name, Type::String)))
        .chain([("points", list(Type::Tuple(vec![Type::F32; 2]))), ("command", command)]);
    let kind = ("shape", Type::Enum(SHAPES.map(|(kind, _)| kind.into()).into()));
    let shape = record([kind].into_iter().chain(optional.map(|(name, ty)| (name, option(ty)))));
    record([("width", Type::F32), ("height", Type::F32), ("shapes", list(shape)), ("caption", option(Type::String))])
}

impl Picture {
    /// `picture` has passed its type. An error says what else is wrong with it.
    pub fn read(mut picture: Value) -> Result<Self, String> {
        let [width, height] = ["width", "height"].map(|side| shortened(picture[side].take()));
        if [&width, &height].iter().any(|side| side.as_f64().is_none_or(|side| side <= 0.0)) {
            return Err(format!("its picture is {width} by {height}, but both must be above 0"));
        }
        let given = picture["shapes"].as_array_mut().map(std::mem::take).unwrap_or_default();
        let shapes = given.into_iter().enumerate().map(|(index, shape)| {
            let shape = flattened(shape);
            let (kind, needed) = SHAPES.into_iter().find(|(kind, _)| shape["shape"] == *kind).unwrap_or_default();
            match needed.iter().find(|&&field| !shape.contains_key(field)) {
                Some(field) => Err(format!("its shapes[{index}] is a {kind}, but has no `{field}`")),
                None => Ok(shape),
            }
        });
        Ok(Self { shapes: shapes.collect::<Result<_, _>>()?, width, height, caption: picture["caption"].take() })
    }

    pub fn json(self) -> Value {
        json!({ "width": self.width, "height": self.height, "caption": self.caption, "shapes": self.shapes })
    }
}

fn flattened(shape: Value) -> Map<String, Value> {
    let Value::Object(mut shape) = shape else { return Map::new() };
    if let Some(mut figure) = shape.shift_remove("figure") {
        shape.insert("shape".into(), figure["tag"].take());
        shape.extend(figure["val"].as_object_mut().map(std::mem::take).unwrap_or_default());
    }
    shape.retain(|_, value| !value.is_null());
    if let [Some(x1), Some(y1), Some(x2), Some(y2)] = ["x1", "y1", "x2", "y2"].map(|end| shape.shift_remove(end)) {
        shape.insert("points".into(), json!([[x1, y1], [x2, y2]]));
    }
    let short =
        |(name, value): (String, Value)| if name == "command" { (name, value) } else { (name, shortened(value)) };
    shape.into_iter().map(short).collect()
}

/// Writes an `f32` as 0.4, and not as 0.4000000059604645.
fn shortened(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(shortened).collect(),
        Value::Number(number) => (number.as_f64().unwrap_or_default() as f32).to_string().parse().unwrap_or_default(),
        other => other,
    }
}
