use crate::Timing;
use crate::common::Divider;
use rust_hdl::prelude::*;

/// Sweeps the beam over 800 × 525 pixels, of which 640 × 480 are visible.
///
/// A line is 640 visible, 16 front porch, 96 sync and 48 back porch; a frame is 480, 10, 2 and
/// 33 lines. All the outputs change together.
#[derive(LogicBlock, Clone)]
pub struct Raster {
    /// The clock.
    pub clock: Signal<In, Clock>,
    /// 0 to 799.
    pub x: Signal<Out, Bits<10>>,
    /// 0 to 524.
    pub y: Signal<Out, Bits<10>>,
    /// The pixel is on the screen.
    pub visible: Signal<Out, Bit>,
    /// In the line's sync pulse.
    pub hsync: Signal<Out, Bit>,
    /// In the frame's sync pulse.
    pub vsync: Signal<Out, Bit>,
    pixel: Divider,
    column: DFF<Bits<10>>,
    row: DFF<Bits<10>>,
    line_ends: DFF<Bit>,
    right_of_screen: DFF<Bit>,
    below_screen: DFF<Bit>,
    in_hsync: DFF<Bit>,
    in_vsync: DFF<Bit>,
    /// Which line this is. A line is long, so these have time to follow `row`.
    last_visible_row: DFF<Bit>,
    vsync_next: DFF<Bit>,
    last_row: DFF<Bit>,
}

impl Raster {
    /// A raster for this clock.
    pub fn new(timing: Timing) -> Self {
        Self {
            clock: Signal::default(),
            x: Signal::default(),
            y: Signal::default(),
            visible: Signal::default(),
            hsync: Signal::default(),
            vsync: Signal::default(),
            pixel: Divider::new(timing.cycles_per_pixel()),
            column: DFF::default(),
            row: DFF::default(),
            line_ends: DFF::default(),
            right_of_screen: DFF::default(),
            below_screen: DFF::default(),
            in_hsync: DFF::default(),
            in_vsync: DFF::default(),
            last_visible_row: DFF::default(),
            vsync_next: DFF::default(),
            last_row: DFF::default(),
        }
    }
}

impl Logic for Raster {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, column, row, line_ends, right_of_screen, below_screen, in_hsync);
        dff_setup!(self, clock, in_vsync);
        dff_setup!(self, clock, last_visible_row, vsync_next, last_row);
        clock!(self, clock, pixel);
        self.last_visible_row.d.next = self.row.q.val() == 479;
        self.vsync_next.d.next = self.row.q.val() == 489 || self.row.q.val() == 490;
        self.last_row.d.next = self.row.q.val() == 524;

        if self.pixel.pulse.val() {
            self.column.d.next = self.column.q.val() + 1;
            self.line_ends.d.next = self.column.q.val() == 798;
            match self.column.q.val().index() {
                639 => self.right_of_screen.d.next = true,
                655 => self.in_hsync.d.next = true,
                751 => self.in_hsync.d.next = false,
                _ => {}
            }
            if self.line_ends.q.val() {
                self.column.d.next = 0.into();
                self.right_of_screen.d.next = false;
                self.row.d.next = self.row.q.val() + 1;
                self.in_vsync.d.next = self.vsync_next.q.val();
                if self.last_visible_row.q.val() {
                    self.below_screen.d.next = true;
                }
                if self.last_row.q.val() {
                    self.row.d.next = 0.into();
                    self.below_screen.d.next = false;
                }
            }
        }
        self.x.next = self.column.q.val();
        self.y.next = self.row.q.val();
        self.visible.next = !self.right_of_screen.q.val() && !self.below_screen.q.val();
        self.hsync.next = self.in_hsync.q.val();
        self.vsync.next = self.in_vsync.q.val();
    }
}
