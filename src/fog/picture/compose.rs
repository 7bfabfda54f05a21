//! Joins the sight and explored state of the teams shown into one texture.

use super::brush::Brush;
use super::memory::Memory;
use crate::fog::shaders::Shader;
use crate::gpu::{Blend, Draw, Recorder};
use crate::team_set::members;

/// Finds the blocks that this update changed for the teams shown, and redraws them.
pub(super) fn record(brush: &mut Brush, recorder: &mut Recorder, view: u16, memory: Option<&Memory>) {
    let canvas = brush.canvas;
    let mut pass = recorder.render("compose", &canvas.spread.view);
    let draw = Draw::to(&canvas.spread, Shader::Spread, "spread", Blend::Replace);
    brush.prepare(&mut pass, draw, &canvas.stamps, [None; 2]);
    pass.draw(0..6, 0..1);
    drop(pass);

    let mut pass = recorder.render("compose", &canvas.raw.view);
    // With no team shown, team 0 is drawn to clear the texture; the shader knows that it is not shown.
    for (index, team) in members(view.max(1)).enumerate() {
        let explored = memory.filter(|_| view != 0).and_then(|memory| memory.explored(team));
        let fragment = if explored.is_some() { "compose" } else { "compose_sight" };
        let blend = if index == 0 { Blend::Replace } else { Blend::Max };
        brush.prepare(
            &mut pass,
            Draw::to(&canvas.raw, Shader::Compose, fragment, blend),
            &canvas.spread,
            [explored, None],
        );
        pass.draw(canvas.vertices(), team.into()..u32::from(team) + 1);
    }
}
