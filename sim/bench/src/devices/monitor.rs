use super::Frame;
use crate::Outputs;

// The 640 × 480 mode, as a monitor knows it. A back porch is counted from the start of the sync.
const SIZE: (u64, u64) = (640, 480);
const PIXELS_A_LINE: u64 = 800;
const LINES_A_FRAME: u64 = 525;
const LINES_A_SECOND: u64 = 31_500;
const SYNC_AND_BACK_PORCH: (u64, u64) = (96 + 48, 2 + 33);

/// A VGA monitor. It knows nothing of the board's clock: it takes the pixel rate from the time
/// between two `Hsync` pulses, and places the picture by the two syncs. Wrong porches shift the
/// picture, as they would on a real one.
#[derive(Clone, Debug)]
pub struct Monitor {
    last: Outputs,
    /// The cycle in which the pins were last looked at.
    seen_at: u64,
    line_began: Option<u64>,
    line_cycles: Option<u64>,
    /// `Hsync` pulses since `Vsync` began, once that has been seen.
    line: Option<u64>,
    /// The lines of the last whole frame.
    frame_lines: Option<u64>,
    drawing: Frame,
    finished: Option<Frame>,
}

impl Default for Monitor {
    fn default() -> Self {
        Self {
            last: Outputs::IDLE,
            seen_at: 0,
            frame_lines: None,
            line_began: None,
            line_cycles: None,
            line: None,
            drawing: Frame::new(SIZE.0 as usize, SIZE.1 as usize),
            finished: None,
        }
    }
}

impl Monitor {
    /// Looks at the pins.
    pub fn observe(&mut self, cycle: u64, pins: Outputs) {
        self.paint_until(cycle);
        if self.last.vsync_n && !pins.vsync_n {
            self.frame_lines = self.line.replace(0);
        }
        if self.last.hsync_n && !pins.hsync_n {
            self.line_cycles = self.line_began.map(|began| cycle - began);
            self.line_began = Some(cycle);
            self.line = self.line.map(|line| line + 1);
            if self.line == Some(SYNC_AND_BACK_PORCH.1 + SIZE.1) {
                self.finished = Some(self.drawing.clone());
            }
        }
        (self.last, self.seen_at) = (pins, cycle);
    }

    /// The frame that has been finished since the last call, if any.
    pub fn take_frame(&mut self) -> Option<Frame> {
        self.finished.take()
    }

    /// Says so if the syncs are not those of its one mode, with a board of this clock.
    pub(crate) fn warning(&self, clock_hz: u64) -> Option<String> {
        let (rate, lines) = (clock_hz / self.line_cycles?, self.frame_lines?);
        let is_near = |value: u64, wanted: u64| value.abs_diff(wanted) <= wanted / 20;
        (!is_near(rate, LINES_A_SECOND) || !is_near(lines, LINES_A_FRAME)).then(|| {
            format!(
                "The picture is wrong, because this monitor shows only 640 × 480 at 60 Hz. That \
                 has about {LINES_A_SECOND} Hsync pulses a second, and {LINES_A_FRAME} in a \
                 frame. The design gives {rate} and {lines}."
            )
        })
    }

    /// The beam has had the last colour since the last look. A pixel keeps the colour that the
    /// beam has when it leaves it.
    fn paint_until(&mut self, cycle: u64) -> Option<()> {
        let y = self.line?.checked_sub(SYNC_AND_BACK_PORCH.1).filter(|&y| y < SIZE.1)?;
        let (began, length) = (self.line_began?, self.line_cycles?);
        let [from, to] = [self.seen_at, cycle].map(|cycle| {
            let pixel = (cycle - began) * PIXELS_A_LINE / length;
            pixel.saturating_sub(SYNC_AND_BACK_PORCH.0).min(SIZE.0) as usize
        });
        (from..to).for_each(|x| self.drawing.set_pixel(x, y as usize, self.last.colour));
        Some(())
    }
}
