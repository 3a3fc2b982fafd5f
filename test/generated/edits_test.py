"""The check of edits must refuse what the tool may never do."""

import unittest

from edits import unexplained

ORIGINAL = b"texture<int> aTex; // mine\r\n__global__ void k(int *o) {\r\n\t*o = tex1Dfetch(aTex, 1);\r\n}"
MIGRATED = (
    b'#include "../texmod/texmod.h"\r\nstatic texmod::Texture<int> aTex; // mine\r\n'
    b"__global__ void k(cudaTextureObject_t aTex, int *o) {\r\n\t*o = tex1Dfetch<int>(aTex, 1);\r\n}"
)


class EditsTest(unittest.TestCase):
    def test_accepts_a_migration(self):
        self.assertIsNone(unexplained(ORIGINAL, MIGRATED))

    def test_refuses_any_other_change(self):
        for old, new in [
            (b"\r\n}", b"\n}"),
            (b"\t", b"  "),
            (b" // mine", b""),
            (b"mine", b"mine "),
            (b", 1)", b", 2)"),
            (b"int *o", b"int* o"),
            (b"__global__", b"static __global__"),
            (b"\n}", b"\n}\r\n"),
            (b"#include", b"\xef\xbb\xbf#include"),
        ]:
            with self.subTest(old=old, new=new):
                self.assertIsNotNone(unexplained(ORIGINAL, MIGRATED.replace(old, new)))


if __name__ == "__main__":
    unittest.main()
