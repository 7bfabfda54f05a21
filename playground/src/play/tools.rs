//! What a click does with each tool.

use super::screen::Screen;
use super::selection;
use crate::page::Signals;
use crate::settings::{PageSettings, Tool};
use crate::world::{Kind, Pick, Target, World};
use fogline::glam::{Vec2, Vec3Swizzles};
use fogline::{Result, limits};

/// What a click at `at` with this tool would act on. Only tools that aim at units get the `slack`.
pub fn aim(tool: Tool, world: &World, screen: &Screen, at: Vec2, slack: f32) -> Option<Pick> {
    let aims_at_units = matches!(tool, Tool::Select | Tool::Marquee | Tool::Erase);
    screen.pick(world, at, if aims_at_units { slack } else { 0.0 })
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
    Pick { at, what }: Pick,
    add: bool,
    signals: &mut Signals,
) -> Result<Option<&'static str>> {
    let (tool, team, at) = (page.tool, page.team, at.xz());
    let rival = (0..limits::TEAMS as u8).find(|other| world.game.teams_of(team) >> other & 1 == 0);
    let in_fog = !world.game.settings().reveal_all && !world.game.can_see(world.game.viewpoint(), at);
    match (tool, what) {
        (Tool::Select | Tool::Marquee, Target::Unit(id)) => {
            selection::toggle(world, id, add, signals);
            return Ok(None);
        }
        (Tool::Select | Tool::Marquee | Tool::Door, Target::Door(door)) => world.toggle_door(door)?,
        (Tool::Select | Tool::Marquee, _) => world.order_move(at),
        (Tool::Door, _) => {
            return Ok(Some("Click a door to open or shut it. The town and the dungeon have some."));
        }
        (Tool::Smoke, _) => world.throw_smoke(at)?,
        (Tool::Flare, _) => world.fire_flare(team, at)?,
        (Tool::Breach, _) if !world.destroy_wall(at)? => {
            return Ok(Some("There is no wall there to destroy."));
        }
        (Tool::Erase, _) if !world.remove(what) => {
            return Ok(Some("Click a unit or a box to remove it."));
        }
        (Tool::Erase, _) => signals.selected(world.selection()),
        (Tool::Breach, _) => {}
        _ if world.level().ground(at).is_none() => {
            return Ok(Some("There is no ground there."));
        }
        (Tool::Unit, _) => _ = world.place(Kind::Soldier, team, at)?,
        (Tool::Enemy, _) => match rival {
            Some(rival) => _ = world.place(Kind::Soldier, rival, at)?,
            None => {
                return Ok(Some("Every team is an ally. Change Alliances, under Teams, to have enemies."));
            }
        },
        (Tool::Tower, _) => _ = world.place(Kind::Tower, team, at)?,
        (Tool::Flyer, _) => _ = world.place(Kind::Flyer, team, at)?,
        (Tool::Box, _) => _ = world.place_box(at)?,
    }
    signals.edited();
    let hint = match (tool, what) {
        (Tool::Enemy, _) if !page.spectator => {
            "The enemy stands there in the fog, and shows once it is seen."
        }
        (Tool::Smoke, _) => "The smoke rises there in the fog, and shows once it is seen.",
        (Tool::Breach, _) => "The wall is destroyed. Where it is in the fog, that shows once it is seen.",
        (Tool::Select | Tool::Marquee | Tool::Door, Target::Door(_)) => {
            "The door has moved. If it is in the fog, that shows once it is seen."
        }
        _ => return Ok(None),
    };
    Ok(in_fog.then_some(hint))
}
