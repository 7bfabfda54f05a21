//! What the latest change still calls for. When that is nothing, a frame does no work at all.

#[derive(Default)]
pub struct Pace {
    /// The picture is out of date.
    redraw: bool,
    /// A sight update is wanted.
    update: bool,
    /// No update has run since the change.
    fresh: bool,
    /// Seconds since the first update after the change, while hysteresis may still hold a unit.
    held: Option<f32>,
    /// Seconds since the latest update.
    elapsed: f32,
}

impl Pace {
    /// The picture is out of date, but sight is not.
    pub fn invalidate_picture(&mut self) {
        self.redraw = true;
    }

    pub fn wants_picture(&self) -> bool {
        self.redraw
    }

    /// A picture of the present state is being drawn.
    pub fn drawing(&mut self) {
        self.redraw = false;
    }

    /// Something that sight depends on has changed.
    pub fn invalidate_sight(&mut self) {
        *self = Self { redraw: true, update: true, fresh: true, held: Some(0.0), ..*self };
    }

    /// An answer changed what is shown, which the next update follows up, as by confirming a ghost.
    pub fn follow_up(&mut self) {
        self.redraw = true;
        self.update = true;
    }

    /// Lets `dt` seconds pass. Updates go on until one has run after `hysteresis` is over.
    pub fn advance(&mut self, dt: f32, hysteresis: f32) {
        self.elapsed += dt;
        let Some(held) = self.held else { return };
        self.update = true;
        self.held = (held <= hysteresis).then_some(if self.fresh { held } else { held + dt });
    }

    /// The next update ignores hysteresis, so it is the last.
    pub fn skip_hysteresis(&mut self) {
        self.update |= self.held.take().is_some();
    }

    pub fn updated(&mut self) {
        self.update = false;
        self.fresh = false;
        self.elapsed = 0.0;
    }

    pub fn since_update(&self) -> f32 {
        self.elapsed
    }

    pub fn wants_update(&self) -> bool {
        self.update || self.held.is_some()
    }
}
