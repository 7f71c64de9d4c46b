<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS 3.2.2 can crash a node in its type lookup. Our nodes know their types, and need none. -->
<profiles xmlns="http://www.eprosima.com">
  <participant profile_name="lami" is_default_profile="true">
    <rtps><propertiesPolicy><properties>
      <property><name>fastdds.type_propagation</name><value>disabled</value></property>
    </properties></propertiesPolicy></rtps>
  </participant>
</profiles>
