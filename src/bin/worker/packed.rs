//! Large values on their way between workers. They travel as pieces of bytes that are handed over
//! and freed one by one, so neither side ever holds a whole second copy.

use js_sys::{Array, ArrayBuffer, Uint8Array};
use postcard::{Deserializer, de_flavors, ser_flavors};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::MessageChannel;

const PIECE_BYTES: usize = 1 << 20;

/// Its `ArrayBuffer`s, which a message lists as those to transfer.
#[derive(Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_wasm_bindgen::preserve")] pub Array);

impl Packed {
    pub fn new(value: &impl Serialize) -> Self {
        let packer = Packer { pieces: Array::new(), open: Vec::new() };
        postcard::serialize_with_flavor(value, packer).expect("our values can be encoded")
    }

    pub fn unpack<T: DeserializeOwned>(self) -> T {
        let unpacker = Unpacker { pieces: self.0, open: Vec::new(), read: 0 };
        T::deserialize(&mut Deserializer::from_flavor(unpacker)).expect("it was packed by this build")
    }

    /// As postcard would have written it whole.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut unpacker = Unpacker { pieces: self.0, open: Vec::new(), read: 0 };
        while unpacker.take_piece().is_ok() {}
        unpacker.open
    }
}

struct Packer {
    pieces: Array,
    open: Vec<u8>,
}

impl Packer {
    #[cold]
    fn close_piece(&mut self) {
        self.pieces.push(&Uint8Array::from(self.open.as_slice()).buffer());
        self.open.clear();
    }
}

impl ser_flavors::Flavor for Packer {
    type Output = Packed;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        if self.open.len() >= PIECE_BYTES {
            self.close_piece();
        }
        self.open.push(byte);
        Ok(())
    }

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        // Most are numbers of a byte or two, for which a browser's bulk copy is slow.
        if bytes.len() <= 4 {
            return bytes.iter().try_for_each(|&byte| self.try_push(byte));
        }
        for part in bytes.chunks(PIECE_BYTES) {
            if self.open.len() >= PIECE_BYTES {
                self.close_piece();
            }
            self.open.extend_from_slice(part);
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<Packed> {
        self.close_piece();
        Ok(Packed(self.pieces))
    }
}

struct Unpacker {
    pieces: Array,
    open: Vec<u8>,
    read: usize,
}

impl Unpacker {
    #[cold]
    fn take_piece(&mut self) -> postcard::Result<()> {
        let piece: ArrayBuffer =
            self.pieces.shift().dyn_into().map_err(|_| postcard::Error::DeserializeUnexpectedEnd)?;
        self.open.drain(..std::mem::take(&mut self.read));
        let start = self.open.len();
        self.open.resize(start + piece.byte_length() as usize, 0);
        Uint8Array::new(&piece).copy_to(&mut self.open[start..]);
        if piece.byte_length() as usize >= PIECE_BYTES {
            discard(&piece);
        }
        Ok(())
    }
}

/// Frees a buffer now, by sending it nowhere. No garbage is collected while a task runs, and Chromium
/// keeps the memory of a buffer that came in a message even when it is detached.
fn discard(piece: &ArrayBuffer) {
    if let Ok(channel) = MessageChannel::new() {
        channel.port2().close();
        channel.port1().post_message_with_transferable(&JsValue::NULL, &Array::of1(piece)).ok();
    }
}

impl<'de> de_flavors::Flavor<'de> for Unpacker {
    type Remainder = ();
    type Source = Array;

    #[inline]
    fn pop(&mut self) -> postcard::Result<u8> {
        Ok(self.try_take_n_temp(1)?[0])
    }

    /// Nothing can borrow from a piece.
    fn try_take_n(&mut self, _: usize) -> postcard::Result<&'de [u8]> {
        Err(postcard::Error::WontImplement)
    }

    #[inline]
    fn try_take_n_temp<'a>(&'a mut self, length: usize) -> postcard::Result<&'a [u8]>
    where
        'de: 'a,
    {
        while self.open.len() - self.read < length {
            self.take_piece()?;
        }
        self.read += length;
        Ok(&self.open[self.read - length..self.read])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
