//! The client's end of one team's messages.

use super::message::{self, Named};
use super::view::{ShownUnit, View};
use crate::atlas::FloorLookup;
use crate::cpu_fog::{Drawn, FogFrame, Replica, Timing};
use crate::level::Rect;
use crate::rules::clock::seconds;
use crate::sight::GridLayout;
use crate::{Result, Settings};
use glam::Vec2;
use std::sync::Arc;

/// One team's units, ghosts and fog, kept up to date by a server's messages. It needs no map.
///
/// ```
/// # use fogline::{glam::Vec2, level::Heightfield, rules::*, *};
/// # let plain = Heightfield::new(2, 2, vec![0.0; 4], Vec2::ZERO, Vec2::splat(100.0))?;
/// # let sight = Sight::live(Level::from_heightfield(plain)?, &BakeOptions::default());
/// let mut server = Game::new(sight, Settings::default())?;
/// let mut client = Client::new(&server.snapshot(0)?)?;
///
/// server.set_unit(Unit::new(1, 0, Vec2::new(10.0, 10.0)))?;
/// server.set_unit(Unit::new(2, 1, Vec2::new(90.0, 90.0)))?;
/// server.update(1.0 / 20.0);
/// client.apply(&server.delta(0)?)?;
/// assert_eq!(client.units().len(), 1);
/// assert!(client.fog() == server.fog(0));
/// # Ok::<(), fogline::Error>(())
/// ```
pub struct Client {
    state: Named,
    fog: Replica,
    /// Seconds since it was made: now, and when the last message came.
    now: f64,
    applied: f64,
}

impl std::fmt::Debug for Client {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Client").field("team", &self.team()).finish_non_exhaustive()
    }
}

impl Client {
    /// A client that knows what a [snapshot](crate::rules::Game::snapshot) holds.
    pub fn new(snapshot: &[u8]) -> Result<Self> {
        Ok(Self { state: message::read(None, snapshot)?, fog: Replica::default(), now: 0.0, applied: 0.0 })
    }

    /// Takes the next [delta](crate::rules::Game::delta), or any snapshot. A message that is damaged or out of order is
    /// refused, and changes nothing.
    pub fn apply(&mut self, message: &[u8]) -> Result<()> {
        let next = message::read(Some(&self.state), message)?;
        let (before, now) = (&self.state.view, &next.view);
        if !Arc::ptr_eq(&before.texels, &now.texels)
            || before.settings.blur_width() != now.settings.blur_width()
        {
            self.fog.start_over();
        }
        self.fog.outdate();
        (self.state, self.applied) = (next, self.now);
        Ok(())
    }

    /// Lets `dt` seconds pass, in which the fog fades. Call it on every frame.
    pub fn update(&mut self, dt: f32) {
        self.now += f64::from(seconds(dt));
    }

    /// The team whose messages it has.
    pub fn team(&self) -> u8 {
        self.state.view.team
    }

    /// The server's settings.
    pub fn settings(&self) -> &Settings {
        &self.state.view.settings
    }

    /// Every unit that the team is shown, its own included, by lowest id.
    pub fn units(&self) -> &[ShownUnit] {
        &self.state.view.told.units
    }

    /// The units that it has lost, each as it was last shown, by lowest id.
    pub fn ghosts(&self) -> &[ShownUnit] {
        &self.state.view.told.ghosts
    }

    /// Where its radar finds enemies that it is not shown.
    pub fn contacts(&self) -> &[Vec2] {
        &self.state.view.told.contacts
    }

    /// The texels that its fog is laid out on.
    pub fn layout(&self) -> GridLayout {
        self.state.view.texels.layout
    }

    /// The level's extent. Where the layout reaches beyond it, that holds upper floors.
    pub fn area(&self) -> Rect {
        self.state.view.texels.area
    }

    /// The texture by which a shader finds each floor that the team knows of; `None` with one storey.
    pub fn floor_lookup(&self) -> Option<&FloorLookup> {
        self.state.view.texels.floors.as_ref().map(|(lookup, _)| &**lookup)
    }

    /// The team's fog, as [`Game::fog`](crate::rules::Game::fog) gives it.
    pub fn fog(&mut self) -> &[u8] {
        self.draw().image()
    }

    /// The same with its fade, as [`Game::fog_frame`](crate::rules::Game::fog_frame) gives it.
    pub fn fog_frame(&mut self, since: u64) -> FogFrame<'_> {
        self.draw().frame(since)
    }

    fn draw(&mut self) -> Drawn<'_> {
        let View { settings, texels, planes, .. } = &self.state.view;
        let timing = Timing { now: self.now, updated: self.applied, length: settings.fade };
        let coverage = texels.floors.as_ref().map(|(_, coverage)| coverage);
        self.fog.draw(planes, (texels.layout, coverage), settings.blur_width(), timing)
    }
}
