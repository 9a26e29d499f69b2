package effectledger.testkit.unreal;

/** A version of Unreal, with the three numbers that it puts into an asset. */
public enum Engine {
    UE_4_20(-7, 516, 0),
    UE_4_22(-7, 517, 0),
    UE_4_24(-7, 518, 0),
    UE_4_27(-7, 522, 0),
    UE_5_0(-8, 522, 1004),
    UE_5_1(-8, 522, 1008),
    UE_5_3(-8, 522, 1009),
    UE_5_4(-8, 522, 1012),
    UE_5_5(-8, 522, 1013),
    UE_5_6(-9, 522, 1017),
    UE_5_7(-9, 522, 1018);

    final int legacy;
    final int ue4;
    final int ue5;

    Engine(int legacy, int ue4, int ue5) {
        this.legacy = legacy;
        this.ue4 = ue4;
        this.ue5 = ue5;
    }

    public boolean since(Engine other) {
        return compareTo(other) >= 0;
    }
}
