//! What an outside seat is told has exactly the shape of the game's WIT.

use bout::{Plan, Player};
use serde_json::Value;
use wit_parser::{Resolve, Type, TypeDefKind};

use crate::{checkout, host, stepping::recorded_command};

fn fits(wit: &Resolve, ty: Type, json: &Value) -> bool {
    let id = match ty {
        Type::Bool => return json.is_boolean(),
        Type::U8 | Type::U16 => return json.is_u64(),
        Type::U64 => return json.as_str().is_some_and(|digits| digits.parse::<u64>().is_ok()),
        Type::Id(id) => id,
        other => panic!("no game uses {other:?}"),
    };
    match &wit.types[id].kind {
        TypeDefKind::Type(inner) => fits(wit, *inner, json),
        TypeDefKind::Option(inner) => json.is_null() || fits(wit, *inner, json),
        TypeDefKind::List(item) => json.as_array().is_some_and(|items| items.iter().all(|json| fits(wit, *item, json))),
        TypeDefKind::Enum(cases) => cases.cases.iter().any(|case| *json == case.name),
        TypeDefKind::Variant(cases) => cases.cases.iter().any(|case| {
            json["tag"] == case.name
                && case.ty.map_or(json.get("val") == Some(&Value::Null), |ty| fits(wit, ty, &json["val"]))
        }),
        TypeDefKind::Record(record) => {
            let keys = record.fields.iter().map(|field| field.name.replace('-', "_"));
            json.as_object().is_some_and(|object| {
                object.keys().cloned().eq(keys)
                    && record.fields.iter().zip(object.values()).all(|(field, json)| fits(wit, field.ty, json))
            })
        }
        other => panic!("no game uses {other:?}"),
    }
}

#[test]
fn setups_and_observations_have_the_wits_fields_and_cases() {
    let mut wit = Resolve::new();
    let (package, _) = wit.push_dir(checkout("wit")).unwrap();
    for (game, [me, foe]) in [("arena", ["random", "sniper"]), ("baseball", ["level1", "level2"])] {
        let ty = |name: &str| Type::Id(wit.interfaces[wit.packages[package].interfaces[game]].types[name]);
        let plan = Plan::new().bots([me, foe]);
        let replay = host().play(&plan).unwrap().replay;
        let mut stepped = host().load(&plan).unwrap().start_match(&[Player::Outside(me), Player::Bot(foe)], 0).unwrap();

        let setup = stepped.setup(0).unwrap();
        assert!(fits(&wit, ty("setup"), setup) && !fits(&wit, ty("observation"), setup), "{setup}");
        let seed = setup["seed"].as_str().unwrap().parse::<u64>().unwrap();
        assert_eq!(replay.json()["bots"][0]["seed"], format!("{seed:016x}"));
        while let Some(observation) = stepped.observation(0) {
            assert!(fits(&wit, ty("observation"), observation), "{observation}");
            stepped.submit(0, recorded_command(&replay, 0, stepped.step())).unwrap();
        }
        assert!(stepped.step() > 5);
    }
}
