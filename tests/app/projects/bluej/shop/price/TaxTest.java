package shop.price;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class TaxTest {
    @Test
    public void addsAFifth() {
        assertEquals(120, Tax.add(100));
    }
}
