//! Writes sight that comes as bytes into the canvas, in place of the reveal pass.

use crate::fog::canvas::{BLOCK, Canvas, WORD};
use crate::gpu::Gpu;
use crate::sight::GridLayout;
use crate::team_set::{TEAMS, bit, members};
use crate::{Error, Result};

/// The damage of a block that is redrawn whole.
const WHOLE_BLOCK: u32 = u32::from_le_bytes([0, 0, BLOCK as u8, BLOCK as u8]);

#[derive(Default)]
struct Team {
    /// Bytes that wait for the next update.
    pending: Option<Vec<u8>>,
    /// Copies of the team's parts of the canvas.
    words: Vec<u32>,
    stamps: Vec<[u32; 2]>,
}

#[derive(Default)]
pub(in crate::fog) struct Uploads {
    /// The teams that have ever been given sight.
    given: u16,
    teams: [Team; TEAMS],
}

impl Uploads {
    pub fn set(&mut self, team: u8, bytes: &[u8]) {
        self.given |= bit(team);
        if let Some(team) = self.teams.get_mut(usize::from(team)) {
            team.pending = Some(bytes.into());
        }
    }

    /// Forgets every team's sight but that of `teams`.
    pub fn keep_only(&mut self, teams: u16) {
        members(std::mem::replace(&mut self.given, teams) & !teams)
            .for_each(|it| self.teams[usize::from(it)] = Team::default());
    }

    /// Forgets what the last canvas held.
    pub fn resize(&mut self) {
        for team in &mut self.teams {
            *team = Team { pending: team.pending.take(), ..Team::default() };
        }
    }

    /// Refuses, and drops, sight that does not fit `layout`.
    pub fn check(&mut self, layout: GridLayout) -> Result<()> {
        let texels = layout.width as usize * layout.height as usize;
        let misfits = |bytes: &mut Vec<u8>| !bytes.is_empty() && bytes.len() != texels;
        self.teams.iter_mut().zip(0..).try_for_each(|(team, index)| match team.pending.take_if(misfits) {
            Some(bytes) => {
                let found = bytes.len();
                Err(Error::invalid(format!(
                    "team {index}'s sight has {found} texels, and the fog has {texels}"
                )))
            }
            None => Ok(()),
        })
    }

    /// The teams that have ever been given sight.
    pub fn teams(&self) -> u16 {
        self.given
    }

    /// Writes what was uploaded, and returns the teams whose sight changed.
    pub fn write(&mut self, gpu: Gpu, canvas: &Canvas) -> u16 {
        let (size, in_block) = (canvas.words(), BLOCK / WORD);
        let mut changed = 0;
        for (team, index) in self.teams.iter_mut().zip(0_u8..) {
            let Some(bytes) = team.pending.take() else { continue };
            let words = pack(&bytes, canvas);
            if team.words.is_empty() {
                // The canvas may hold anything there, so every word counts as changed.
                team.words = words.iter().map(|word| !word).collect();
            }
            if words == team.words {
                continue;
            }
            team.stamps.resize(canvas.blocks.element_product() as usize, [0; 2]);
            for (_, at) in words.iter().zip(&team.words).zip(0_u32..).filter(|((new, old), _)| new != old) {
                let block = at / size.x / in_block.y * canvas.blocks.x + at % size.x / in_block.x;
                team.stamps[block as usize] = [canvas.stamp, WHOLE_BLOCK];
            }
            team.words = words;
            gpu.write(&canvas.bits, Canvas::corner_of(index, size), size.into(), &team.words);
            gpu.write(
                &canvas.stamps,
                Canvas::corner_of(index, canvas.blocks),
                canvas.blocks.into(),
                &team.stamps,
            );
            changed |= 1 << index;
        }
        changed
    }
}

/// Words, from a byte a texel.
fn pack(bytes: &[u8], canvas: &Canvas) -> Vec<u32> {
    let across = canvas.words().x as usize;
    let mut words = vec![0_u32; canvas.words().element_product() as usize];
    for (y, row) in bytes.chunks(canvas.layout.width as usize).enumerate() {
        for (word, texels) in
            words[y / WORD.y as usize * across..].iter_mut().zip(row.chunks(WORD.x as usize))
        {
            let bits = texels.iter().rev().fold(0, |bits, &byte| bits << 1 | u32::from(byte >> 7));
            *word |= bits << (y as u32 % WORD.y * WORD.x);
        }
    }
    words
}
