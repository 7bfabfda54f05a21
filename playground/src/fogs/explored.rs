//! Explored ground, from the game to a fog.

use fogline::fog::Fog;
use fogline::rules::Game;
use fogline::{Result, limits};

/// Gives `fog` the explored ground that `game` holds.
pub fn restore_explored(fog: &mut Fog, game: &Game) -> Result<()> {
    fog.reset_explored();
    (0..limits::TEAMS as u8).try_for_each(|team| {
        game.explored(team).map_or(Ok(()), |it| fog.load_explored(team, game.layout(), it))
    })
}
