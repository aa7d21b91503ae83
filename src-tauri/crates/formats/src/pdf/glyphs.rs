//! What a page draws: each character with its place, and how much of the page is pictures.

use hayro_interpret::font::{Glyph as Drawn, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, TransformExt, interpret_page,
};

use super::scan::Canvas;

const UNITS_PER_EM: f64 = 1000.0;
pub const UNKNOWN: char = '\u{FFFD}';

/// In points, on a page turned so that the text runs to the right and `y` grows downwards.
#[derive(Debug, Clone, Copy)]
pub struct Glyph {
    pub character: char,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
    /// The font does not say which character this is, so `character` is its code.
    pub guessed: bool,
}

#[derive(Default)]
pub struct Drawing {
    /// In the order drawn, by quarter turns clockwise.
    pub glyphs: [Vec<Glyph>; 4],
    pub page: Rect,
    pub picture_area: f64,
    pub curves: usize,
    /// Where pictures are painted, if they are wanted.
    pub canvas: Option<Canvas>,
    clips: Vec<Rect>,
    last_run: (Point, usize),
}

impl Drawing {
    pub fn of<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>, canvas: Option<Canvas>) -> Self {
        let (width, height) = page.render_dimensions();
        let bounds = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(transform, bounds, cache, page.xref(), InterpreterSettings::default());
        let mut drawing = Self { page: bounds, canvas, ..Self::default() };
        interpret_page(page, &mut context, &mut drawing);
        drawing
    }

    /// The page's width and height when it is turned so that text of this direction is upright.
    pub fn extent(&self, turns: usize) -> (f32, f32) {
        let (width, height) = (self.page.width() as f32, self.page.height() as f32);
        if turns.is_multiple_of(2) { (width, height) } else { (height, width) }
    }

    fn visible(&self) -> Rect {
        self.clips.last().copied().unwrap_or(self.page)
    }

    fn add(&mut self, drawn: &Drawn, transform: Affine, is_stretched: bool) {
        let [a, b, c, d, x, y] = transform.as_coeffs();
        let along = a.abs().max(b.abs());
        let size = (a * d - b * c).abs() / along * UNITS_PER_EM;
        // Slanting text is a watermark, or the label of an axis.
        let is_slanting = a.abs().min(b.abs()) > 0.2 * along;
        if is_slanting || !size.is_normal() || !self.visible().inflate(size, size).contains((x, y)) {
            return;
        }
        let (turns, left, baseline) = match (a.abs() >= b.abs(), a > 0.0, b > 0.0) {
            (true, true, _) => (0, x, y),
            (false, _, true) => (1, y, self.page.width() - x),
            (true, false, _) => (2, self.page.width() - x, self.page.height() - y),
            (false, _, false) => (3, self.page.height() - y, x),
        };
        let advance = match drawn {
            Drawn::Outline(glyph) => glyph.advance_width(),
            Drawn::Type3(glyph) => glyph.advance_width(),
        };
        let width = f64::from(advance.unwrap_or(500.0)) * if is_stretched { size / UNITS_PER_EM } else { along };
        let mut buffer = [0; 4];
        let unicode = drawn.as_unicode();
        let text = match &unicode {
            Some(BfString::Char(character)) => &*character.encode_utf8(&mut buffer),
            Some(BfString::String(text)) => text,
            None => char::from_u32(drawn.char_code()).unwrap_or(UNKNOWN).encode_utf8(&mut buffer),
        };
        let step = width / text.chars().count() as f64;
        self.glyphs[turns].extend(text.chars().enumerate().map(|(index, character)| Glyph {
            character,
            left: (left + step * index as f64) as f32,
            right: (left + step * (index + 1) as f64) as f32,
            baseline: baseline as f32,
            size: size as f32,
            guessed: unicode.is_none(),
        }));
    }
}

impl<'a> Device<'a> for Drawing {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let Some(first) = run.glyphs().first().map(|glyph| glyph.transform()) else { return };
        // Text that is filled and then stroked arrives twice.
        let this_run = (props.transform * first * Point::ZERO, run.glyphs().len());
        if std::mem::replace(&mut self.last_run, this_run) == this_run {
            return;
        }
        // The stand-in for a font that is not embedded is stretched glyph by glyph, to widths that already count.
        let is_stretched =
            run.glyphs().iter().any(|glyph| glyph.transform().as_coeffs()[..2] != first.as_coeffs()[..2]);
        for glyph in run.glyphs() {
            self.add(glyph, props.transform * glyph.transform(), is_stretched);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        self.picture_area += props.transform.transform_rect_bbox(pixels).intersect(self.visible()).area();
        if let Some(canvas) = &mut self.canvas {
            canvas.paint(&image, props.transform);
        }
    }

    fn draw_path(&mut self, path: &BezPath, _: DrawProps<'a>, _: &DrawMode) {
        self.curves += path.elements().len();
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(self.visible().intersect(clip.path.bounding_box()));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn pop_transparency_group(&mut self) {}
}
