<?xml version="1.0" encoding="UTF-8"?>
<project version="4">
  <component name="ProjectModuleManager">
    <modules>
      <module fileurl="file://$PROJECT_DIR$/cart/cart.iml" filepath="$PROJECT_DIR$/cart/cart.iml" />
      <module fileurl="file://$PROJECT_DIR$/price/prices.iml" filepath="$PROJECT_DIR$/price/prices.iml" />
    </modules>
  </component>
</project>
