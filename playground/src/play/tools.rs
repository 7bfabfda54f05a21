//! What a click does with each tool.

use super::screen::Screen;
use super::selection;
use crate::page::Signals;
use crate::scene::Model;
use crate::settings::{PageSettings, Tool};
use crate::world::{Kind, Pick, Spot, Stock, Target, World};
use fogline::glam::{Vec2, Vec3};
use fogline::level::{LineKind, ZoneKind};
use fogline::{Result, limits};

/// The most points of one move of the pointer at which lines are erased.
const MOST_RUBS: f32 = 64.0;
/// Metres in front of a door at which it is looked for.
const DOORSTEP: f32 = 0.05;

/// What a click at `at` with this tool would act on. Only tools that aim at units or lines get the `slack`.
pub fn aim(tool: Tool, world: &World, screen: &Screen, at: Vec2, slack: f32) -> Option<Pick> {
    let line = match tool {
        Tool::Erase => world.pick_segment(screen.lens(), at, slack, |_| true),
        Tool::Door => world.pick_segment(screen.lens(), at, slack, |it| it.kind == LineKind::Door),
        _ => None,
    };
    let aims_at_units = matches!(tool, Tool::Select | Tool::Marquee | Tool::Erase) && line.is_none();
    let pick = screen.pick(world, at, if aims_at_units { slack } else { 0.0 });
    let is_thing = |pick: &Pick| tool == Tool::Erase && matches!(pick.what, Target::Unit(_) | Target::Box(_));
    let lamp = || (tool == Tool::Erase).then(|| world.pick_lamp(screen.lens(), at, slack)).flatten();
    pick.filter(is_thing).or_else(lamp).or(line).or(pick)
}

/// Whether a click on a door does something to it with this tool.
pub fn aims_at_lines(tool: Tool) -> bool {
    matches!(tool, Tool::Select | Tool::Marquee | Tool::Door | Tool::Erase)
}

/// Erases the segments that the pointer passes between two points of the picture.
pub fn rub_out(world: &mut World, screen: &Screen, [from, to]: [Vec2; 2], slack: f32, signals: &mut Signals) {
    let steps = (from.distance(to) / slack).ceil().clamp(1.0, MOST_RUBS);
    for step in 0..=steps as u32 {
        let at = from.lerp(to, step as f32 / steps);
        // Less slack than for a click spares the lines that join these.
        if let Some(pick) = world.pick_segment(screen.lens(), at, slack / 2.0, |_| true)
            && world.remove(pick.what)
        {
            signals.edited();
        }
    }
}

/// Uses the page's tool, and shows its hint or refusal. With `add`, a unit joins the selection or leaves it.
pub fn click(world: &mut World, page: &PageSettings, pick: Pick, add: bool, signals: &mut Signals) {
    match apply(world, page, pick, add, signals) {
        Ok(None) => signals.events.withdraw("tool"),
        Ok(Some(hint)) => signals.events.notice("tool", hint),
        Err(refusal) => signals.events.notice("tool", &refusal.to_string()),
    }
}

/// Gives a hint if the tool is of no use there, or if fog hides what it did.
fn apply(
    world: &mut World,
    page: &PageSettings,
    Pick { at: point, what }: Pick,
    add: bool,
    signals: &mut Signals,
) -> Result<Option<&'static str>> {
    let (tool, team, at) = (page.tool, page.team, world.spot_under(point));
    let rival = (0..limits::TEAMS as u8).find(|other| world.game.teams_of(team) >> other & 1 == 0);
    let in_fog = match what {
        // A door is seen from either side.
        Target::Segment(index) => {
            let [from, to] = world.segments()[index].ends;
            let aside = (to - from).perp().normalize_or_zero() * DOORSTEP;
            [aside, -aside].into_iter().all(|aside| is_in_fog(world, (at.xz + aside).into()))
        }
        _ => is_in_fog(world, at),
    };
    match (tool, what) {
        (Tool::Select | Tool::Marquee, Target::Unit(id)) => {
            selection::toggle(world, id, add, signals);
            return Ok(None);
        }
        (Tool::Select | Tool::Marquee | Tool::Door, Target::Door(door)) => world.toggle_door(door)?,
        (Tool::Select | Tool::Marquee | Tool::Door, Target::Segment(door)) => world.swing_door(door)?,
        (Tool::DrawWall | Tool::DrawDoor | Tool::DrawWindow, _) => return Ok(None),
        (Tool::Select | Tool::Marquee, _) => world.order_move(at),
        (Tool::Door, _) => {
            return Ok(Some("Click a door to open or shut it. The town and the dungeon have some."));
        }
        (Tool::Smoke, _) => world.throw_smoke(at)?,
        (Tool::Flare, _) => world.fire_flare(team, at.xz)?,
        (Tool::Breach, _) if !world.destroy_wall(at.xz)? => {
            return Ok(Some("There is no wall there to destroy."));
        }
        (Tool::Erase, _) if !world.remove(what) && !world.clear_zone(at)? => {
            return Ok(Some(if world.is_plan() {
                "Click a unit, a box, a lamp, a line, brush or forest to remove it. Breach destroys wall tiles."
            } else {
                "Click a unit, a box, a lamp, brush or forest to remove it."
            }));
        }
        (Tool::Erase, _) => signals.selected(world.selection()),
        (Tool::Breach, _) => {}
        (Tool::Fell, _) => return fell(world, point, signals),
        (Tool::Dig, _) if !world.dig(at.xz)? => {
            return Ok(Some("This level has no terrain to dig. The hills, the town and the village have."));
        }
        (Tool::Dig, _) => {}
        _ if !world.has_floor(at) => {
            return Ok(Some("There is no ground there."));
        }
        (
            Tool::Unit | Tool::Enemy | Tool::Tower | Tool::Box | Tool::Build | Tool::Plant | Tool::Lamp,
            Target::Wall,
        ) if world.has_object_on_ground(point) => {
            return Ok(Some("Something stands there already. Click open ground, or fell it first."));
        }
        (Tool::Build | Tool::Plant, _) => {
            if !world.build(if tool == Tool::Build { Stock::House } else { Stock::Tree }, at)? {
                return Ok(Some("A unit stands too close. Move it, or click farther from it."));
            }
        }
        (Tool::Unit, _) => _ = world.place(Kind::Soldier, team, at)?,
        (Tool::Enemy, _) => match rival {
            Some(rival) => _ = world.place(Kind::Soldier, rival, at)?,
            None => {
                return Ok(Some("Every team is an ally. Change Alliances, under Teams, to have enemies."));
            }
        },
        (Tool::Tower, _) if world.room_above(at) < Model::Tower.extent().height => {
            return Ok(Some("A tower needs open sky. Click a roof, a balcony or the ground outside."));
        }
        (Tool::Tower, _) => _ = world.place(Kind::Tower, team, at)?,
        (Tool::Flyer, _) => _ = world.place(Kind::Flyer, team, at)?,
        (Tool::Box, _) => _ = world.place_box(at)?,
        (Tool::Brush, _) => world.grow_around(ZoneKind::Brush, at)?,
        (Tool::Forest, _) => world.grow_around(ZoneKind::Forest, at)?,
        (Tool::Lamp, _) => world.place_lamp(at)?,
    }
    signals.edited();
    let hint = match (tool, what) {
        (Tool::Enemy, _) if !page.spectator => {
            "The enemy stands there in the fog, and shows once it is seen."
        }
        (Tool::Lamp, _) if !world.game.settings().darkness => {
            return Ok(Some("Lamps decide what is seen once Darkness is switched on in the panel."));
        }
        (Tool::Smoke, _) => "The smoke rises there in the fog, and shows once it is seen.",
        (Tool::Build | Tool::Plant | Tool::Lamp, _) => {
            "It stands there in the fog, and shows once it is seen."
        }
        (Tool::Dig, _) => "The crater is dug. Where it is in the fog, that shows once it is seen.",
        (Tool::Breach, _) => "The wall is destroyed. Where it is in the fog, that shows once it is seen.",
        (Tool::Select | Tool::Marquee | Tool::Door, Target::Door(_) | Target::Segment(_)) => {
            "The door has moved. If it is in the fog, that shows once it is seen."
        }
        _ => return Ok(None),
    };
    Ok(in_fog.then_some(hint))
}

/// Removes the object at a point, and gives a hint unless that is plain to see.
fn fell(world: &mut World, point: Vec3, signals: &mut Signals) -> Result<Option<&'static str>> {
    let Some(object) = world.object_at(point) else {
        return Ok(Some(if world.level().objects().is_empty() {
            "This level has no objects to fell: Breach destroys its walls. Build or plant one, or open the village."
        } else {
            "Click a tree, a house or another object to remove it."
        }));
    };
    if object.name().is_empty() {
        return Ok(Some("That object has no name to remove it by. Breach cuts into it."));
    }
    let count = world.fell(object.name(), point)?;
    signals.edited();
    Ok(match count {
        0 | 1 if is_in_fog(world, world.spot_under(point)) => {
            Some("It is gone. If it was in the fog, that shows once it is seen.")
        }
        0 | 1 => None,
        _ => Some("Other objects had the same name, and went with it. Undo brings them back."),
    })
}

fn is_in_fog(world: &World, at: Spot) -> bool {
    let (game, viewpoint) = (&world.game, world.game.viewpoint());
    let is_seen = match at.elevation {
        Some(_) => game.can_see_at(viewpoint, world.foot(at)),
        None => game.can_see(viewpoint, at.xz),
    };
    !game.settings().reveal_all && !is_seen
}
