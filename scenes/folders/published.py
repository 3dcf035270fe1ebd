"""The datasets that the LSME paper uses, with its splits (Table 8)."""

from lsme_env.scenes.toys.index import SPLITS

TOYS4K_SPLITS = {split: SPLITS[split] for split in ("base", "val", "test")}

_SHAPENET = {
    "base": """
        02691156 airplane   02808440 bathtub   02828884 bench        02871439 bookshelf  02876657 bottle
        02924116 bus        02933112 cabinet   02958343 car          02992529 cellphone  03001627 chair
        03046257 clock      03211117 display   03325088 faucet       03467517 guitar     03593526 jar
        03624134 knife      03636649 lamp      03642806 laptop       03691459 loudspeaker
        03991062 pot        04090263 rifle     04256520 sofa         04379243 table      04401088 telephone
        04530566 vessel
    """,
    "test": """
        02747177 ashcan     02773838 bag       02801938 basket       02818832 bed        02843684 birdhouse
        02880940 bowl       02942699 camera    02946921 can          02954340 cap        03085013 keyboard
        03207941 dishwasher 03261776 earphone  03337140 file_cabinet 03513137 helmet     03710193 mailbox
        03759954 microphone 03761084 microwave 03790512 motorcycle   03797390 mug        03928116 piano
        03938244 pillow     03948459 pistol    04004475 printer      04074963 remote     04099429 rocket
        04225987 skateboard 04330267 stove     04460130 tower        04468005 train      04554684 washer
    """,
}
_WORDS = " ".join(_SHAPENET.values()).split()
SHAPENET_NAMES = dict(zip(_WORDS[::2], _WORDS[1::2], strict=True))
"""By WordNet synset."""
SHAPENET_SPLITS = {split: tuple(table.split()[1::2]) for split, table in _SHAPENET.items()}
