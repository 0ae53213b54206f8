use super::Frame;
use crate::Outputs;

// The 640 × 480 mode, as a monitor knows it. A back porch is counted from the start of the sync.
const SIZE: (u64, u64) = (640, 480);
const PIXELS_A_LINE: u64 = 800;
const SYNC_AND_BACK_PORCH: (u64, u64) = (96 + 48, 2 + 33);

/// A VGA monitor. It knows nothing of the board's clock: it takes the pixel rate from the time
/// between two `Hsync` pulses, and places the picture by the two syncs. Wrong porches shift the
/// picture, as they would on a real one.
#[derive(Clone, Debug)]
pub struct Monitor {
    last: Outputs,
    line_began: Option<u64>,
    line_cycles: Option<u64>,
    /// `Hsync` pulses since `Vsync` began, once that has been seen.
    line: Option<u64>,
    drawing: Frame,
    finished: Option<Frame>,
}

impl Default for Monitor {
    fn default() -> Self {
        Self {
            last: Outputs::IDLE,
            line_began: None,
            line_cycles: None,
            line: None,
            drawing: Frame::new(SIZE.0 as usize, SIZE.1 as usize),
            finished: None,
        }
    }
}

impl Monitor {
    /// Looks at the pins. Call it in every cycle.
    pub fn observe(&mut self, cycle: u64, pins: Outputs) {
        if self.last.vsync_n && !pins.vsync_n {
            self.line = Some(0);
        }
        if self.last.hsync_n && !pins.hsync_n {
            self.line_cycles = self.line_began.map(|began| cycle - began);
            self.line_began = Some(cycle);
            self.line = self.line.map(|line| line + 1);
            if self.line == Some(SYNC_AND_BACK_PORCH.1 + SIZE.1) {
                self.finished = Some(self.drawing.clone());
            }
        }
        self.last = pins;
        if let Some((x, y)) = self.beam(cycle) {
            self.drawing.set_pixel(x as usize, y as usize, pins.colour);
        }
    }

    /// The frame that has been finished since the last call, if any.
    pub fn take_frame(&mut self) -> Option<Frame> {
        self.finished.take()
    }

    fn beam(&self, cycle: u64) -> Option<(u64, u64)> {
        let pixel = (cycle - self.line_began?) * PIXELS_A_LINE / self.line_cycles?;
        let x = pixel.checked_sub(SYNC_AND_BACK_PORCH.0)?;
        let y = self.line?.checked_sub(SYNC_AND_BACK_PORCH.1)?;
        (x < SIZE.0 && y < SIZE.1).then_some((x, y))
    }
}
